"""The features of a parsed text, in groups."""

from collections.abc import Iterable, Sequence

from nlp.questions.lexicon import OPEN_CLASSES, Lexicon
from nlp.questions.parser import Parse
from nlp.questions.vocabulary import answer_kinds

Features = dict[str, float]

PUBLISHED_GROUPS = ("words", "parser", "wordnet", "cues")
_CONTENT = (*OPEN_CLASSES, "unknown")
_LINKS = ("function", "negation", "preposition")


def published_features(
    parse: Parse, lexicon: Lexicon, groups: Sequence[str] = PUBLISHED_GROUPS
) -> Features:
    """A bag of words and the published method's three groups, or some of them."""
    noun = lexicon.stem(parse.word(parse.main_noun))
    every = {
        "words": dict.fromkeys(parse.words, 0.5),
        "parser": dict.fromkeys(_chosen_words(parse, noun), 1.0),
        "wordnet": lexicon.wordnet(noun),
        "cues": lexicon.cues(noun),
    }
    return {f"{group} {name}": value for group in groups for name, value in every[group].items()}


def correction_features(parse: Parse) -> Features:
    """What users' corrections are remembered by.

    A larger value is cheaper to learn. So a lone correction settles on its whole text or on a new
    word, and a known word moves only when several corrections agree about it. Words that merely
    give the topic are left out where they can be, or wrong labels would spread along them.
    """
    whole = {f"whole text: {' '.join(parse.words)}": 3.0}
    if (at := parse.question_word) is not None:
        before, word, after = ["<", *parse.words, ">"][at : at + 3]
        noun = parse.word(parse.main_noun)
        phrase = [word, f"{before} {word}", f"{word} {after}", f"{word}: {noun}"]
        return dict.fromkeys(phrase, 0.6) | whole
    pairs = list(zip(parse.words, parse.classes, strict=True))
    words = [word for word, name in pairs if name not in ("address", "number")]
    known = dict.fromkeys([*_ngrams(words, (2,)), *words[:2], *words[-2:]], 0.7)
    return known | {word: 2.5 for word, name in pairs if name == "unknown"} | whole


def all_features(parse: Parse, lexicon: Lexicon) -> Features:
    """Word and character n-grams, the outline of the sentence, and its question phrase."""
    # Greetings and forms of address would hide how the sentence itself starts and ends.
    core = [pair for pair in zip(parse.words, parse.classes, strict=True) if pair[1] != "address"]
    words = [word for word, _ in core]
    outline = [name if name in (*_CONTENT, "pronoun") else word for word, name in core]
    letters = (gram for word in parse.words for gram in _character_ngrams(word))
    edges = [
        f"{side} {' '.join(part)}"
        for items in (words, outline)
        for size in (1, 2, 3)
        for side, part in (("first", items[:size]), ("last", items[-size:]))
    ]
    return (
        _unit("word", _ngrams(parse.words, (1, 2)))
        | _unit("letters", letters)
        | _unit("outline", _ngrams(outline, (2, 3)))
        | {f"present {word}": 0.3 for word, name in core if name not in _CONTENT}
        | dict.fromkeys(edges, 0.2)
        | _question_phrase(parse, lexicon)
    )


def _chosen_words(parse: Parse, noun: str) -> list[str]:
    return [
        f"asks {parse.word(parse.question_word)}",
        f"preposition {parse.word(parse.preposition)}",
        f"noun {noun}",
        f"verb {parse.word(parse.main_verb)}",
    ]


def _question_phrase(parse: Parse, lexicon: Lexicon) -> Features:
    """What surrounds the question word. Each feature is tied to that word."""
    at = parse.question_word
    if at is None:
        return {"asks nothing": 0.3}
    noun = lexicon.stem(parse.word(parse.main_noun))
    after = at + 1 + (parse.word(at + 1) == "kah")
    rest = parse.classes[after:]
    is_name = bool(rest) and all(name in ("name", "unknown") for name in rest)
    links = [word for word, name in zip(parse.words[after:], rest, strict=True) if name in _LINKS]
    side = "before" if parse.main_noun is not None and parse.main_noun < at else "after"
    names = [
        *_chosen_words(parse, noun),
        f"{side} {noun}",
        f"previous {lexicon.stem(parse.word(at - 1))}",
        f"next {parse.word(after)}",
        f"next two {parse.word(after)} {parse.word(after + 1)}",
        f"second {parse.word(after + 1)}",
        f"classes before {parse.classes[max(at - 1, 0) : at]}",
        f"classes after {rest[:1]}",
        f"classes around {parse.classes[max(at - 1, 0) : at]} {rest[:2]}",
        f"only a name follows {is_name}",
        # "Apakah X sudah ..." wants yes or no, and "Apakah X yang ..." wants a name.
        f"links {links[:1]}",
        f"links {links[:2]} verb {'verb' in rest} pronoun {'pronoun' in rest}",
        f"ends {parse.classes[-1]}",
    ]
    kinds = [
        f"{place} points to {answer_kinds().get(word)}"
        for place, word in (
            ("noun", noun),
            ("previous", parse.word(at - 1)),
            ("next", parse.word(after)),
            ("verb", parse.word(parse.main_verb)),
        )
    ]
    kinds += [f"text points to {answer_kinds()[w]}" for w in parse.words if w in answer_kinds()]
    features = dict.fromkeys(names + kinds, 0.3)
    features |= {name: 0.3 * value for name, value in lexicon.wordnet(noun).items()}
    features |= {name: 0.3 * value for name, value in lexicon.cues(noun).items()}
    tied = {f"{parse.word(at)}: {name}": value for name, value in features.items()}
    tied |= _unit(f"{parse.word(at)}: with", parse.words, 0.5)
    return tied | dict.fromkeys([f"noun {noun}", f"previous {parse.word(at - 1)}", *kinds], 0.3)


def _ngrams(items: list[str], sizes: tuple[int, ...]) -> list[str]:
    padded = ["<", *items, ">"]
    return [" ".join(padded[i : i + n]) for n in sizes for i in range(len(padded) - n + 1)]


def _character_ngrams(word: str) -> list[str]:
    padded = f"<{word}>"
    return [padded[i : i + n] for n in (3, 4) for i in range(len(padded) - n + 1)]


def _unit(group: str, names: Iterable[str], length: float = 1.0) -> Features:
    """The group as a vector of fixed length, so that a long text does not outweigh the rest."""
    distinct = dict.fromkeys(names)
    value = length / max(len(distinct), 1) ** 0.5
    return {f"{group} {name}": value for name in distinct}
