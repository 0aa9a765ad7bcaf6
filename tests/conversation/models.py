"""Small models with known answers, so that these tests do not move when the real ones improve."""

import json
import re
from dataclasses import replace

from nlp import (
    Comparison,
    Edit,
    Entailment,
    InputError,
    Question,
    QuestionType,
    Relation,
    Sentence,
    Simplification,
)
from nlp.simplification.results import EditKind, Term
from nlp.speech.results import Pause, Transcript, Word
from nlp.speech.writing import sentences_of


class Splitter:
    def predict(self, text, engine=None):
        matches = re.finditer(r"\S(?:[^\n]*?(?:[a-z][.?!](?=\s)|\S(?=[ \t]*(?:\n|$))))?", text)
        return [Sentence(match[0], *match.span(), 0.9) for match in matches]


class Classifier:
    def predict(self, text, engine=None):
        if "kapan" in text.lower():
            return Question(QuestionType.DATE, 0.95, None, "kapan", "rapat")
        if "mana" in text.lower():
            return Question(QuestionType.LOCATION, 0.45, QuestionType.NAME, "mana")
        return Question(None, 0.99)


class Simplifier:
    def predict(self, text, engine=None):
        changes = {"Apabila": (EditKind.WORD, "Jika"), "domisili": (EditKind.WORD, "alamat")}
        if engine != "words":
            changes[", lalu"] = (EditKind.SPLIT, ". Lalu")
            changes[", yang"] = (EditKind.REORDER, "")
        pattern = re.compile("|".join(changes))
        edits = tuple(
            Edit(changes[match[0]][0], match[0], changes[match[0]][1], *match.span())
            for match in pattern.finditer(text)
        )
        return Simplification(
            pattern.sub(lambda match: changes[match[0]][1], text),
            edits,
            (Term("obligasi", "surat utang"),) if "obligasi" in text else (),
            held_back="rumit" in text,
            sensitive="Pasal" in text,
            words_per_sentence_before=12.0,
            words_per_sentence_after=6.0,
        )


class Comparer:
    def predict(self, a, b, engine=None):
        def only_in(text, other):
            words = re.finditer(r"\w+", text)
            return tuple(word.span() for word in words if word[0] not in other)

        fuller = "a" if len(a) > len(b) else "b"
        sides = only_in(a, b), only_in(b, a)
        return Comparison(Relation.SPECIFIC, 0.72, Entailment.ENTAILMENT, 0.8, fuller, *sides)


def recording(text="", **options):
    """Audio as `Listener` hears it: a word a second, unsure of those in capitals."""
    return json.dumps({"text": text, **options}).encode()


class Listener:
    def with_text_models(self, splitter, classifier):
        return self

    def listen(self, source, engine=None):
        script = json.loads(source)
        if "error" in script:
            raise InputError("Bad audio.", script["error"])
        spoken = script["text"].split()
        words = tuple(
            Word(word if engine is None else "", at, at + 0.8, 0.01 if word.isupper() else 1.0)
            for at, word in enumerate(spoken)
        )
        pauses = tuple(
            Pause(at - 0.2, at, (0.2,), at, 0.9 if spoken[at - 1][-1] in ".?" else 0.1)
            for at in range(1, len(words))
        )
        sentences = sentences_of(words, pauses) if words else ()
        heard = words if engine is None else ()
        whole = Transcript(sentences, len(words), 1.0, script.get("language"), pauses, heard)
        for step in range(steps := script.get("steps", 0)):
            so_far = sentences[: len(sentences) * step // steps]
            yield replace(whole, sentences=so_far, progress=step / steps)
        yield whole


MODELS = {
    "split": Splitter(),
    "question": Classifier(),
    "simplify": Simplifier(),
    "compare": Comparer(),
    "voice": Listener(),
}
