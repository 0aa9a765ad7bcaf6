"""The words, as typed, that show a reader why a question has its type."""

from nlp.questions.parser import Parse
from nlp.questions.results import QuestionType
from nlp.questions.utterance import Utterance
from nlp.questions.vocabulary import types_shown

# These ask about a whole event, so no one noun is the subject of the question.
_WITHOUT_NOUN = (QuestionType.YES_NO, QuestionType.REASON, QuestionType.METHOD)


def question_word(utterance: Utterance, parse: Parse, kind: QuestionType) -> str | None:
    places = [i for i, word in enumerate(parse.words) if kind in types_shown().get(word, ())]
    proper = [i for i in places if parse.classes[i] == "question"]
    if kind is QuestionType.YES_NO and not proper:
        # "Tidak" and "belum" ask only at the end; elsewhere they deny.
        places = [i for i in places if parse.words[i] in ("kah", "atau") or _is_tag(parse, i)]
    if not places:
        return None
    at = parse.question_word if parse.question_word in proper else (proper or places)[0]
    assert at is not None
    is_phrase = parse.words[at] == "mana" and parse.word(at - 1) in ("di", "ke", "dari", "yang")
    return utterance.text[utterance.words[at - is_phrase].start : utterance.words[at].end]


def main_noun(utterance: Utterance, parse: Parse, kind: QuestionType) -> str | None:
    if parse.main_noun is None or kind in _WITHOUT_NOUN:
        return None
    first = last = parse.main_noun
    while _is_in_name(parse, last) and _is_in_name(parse, last + 1) and last - first < 3:
        last += 1
    return utterance.text[utterance.words[first].start : utterance.words[last].end]


def _is_in_name(parse: Parse, index: int) -> bool:
    word = parse.word(index)
    return bool(word) and (parse.classes[index] in ("name", "unknown") or len(word) == 1)


def _is_tag(parse: Parse, index: int) -> bool:
    return all(name in ("particle", "address") for name in parse.classes[index + 1 :])
