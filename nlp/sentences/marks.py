"""Finds the punctuation and emoji that may end a sentence, and settles the clear cases by rule."""

import re
from collections.abc import Iterator

from nlp.sentences.lexicon import (
    COUNTED,
    PARTIES,
    PERSONAL,
    SPEAKING,
    SPEECH,
    SUFFIXES,
    abbreviation_kind,
)
from nlp.sentences.scorer import COMMON_OPENER, Scorer, word_after, word_before

SURE = 0.999

_EMOJI = "\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_EMOJI_PARTS = "\ufe0e\ufe0f\u200d\u20e3\U000e0020-\U000e007f"
_MOUTH = r"['\"-]?(?:[()]++(?!\w)|[DPpvV3*/](?!\w))"
_SMILEY = rf"(?:[:;=]{_MOUTH}|\^_*+\^|-_++-|<3|T_T|[xX]D(?!\w))"
# These belong to the sentence before them, unless they open the next one.
_AFTERTHOUGHT = (
    r"(?:https?://\S++|#\w++|(?:[wk]{4,}+|(?:h[aeiu]){2,}+h?)(?![\w,]))"
    r"(?![^\S\n]++(?!http)(?![wk]{4})[a-z])"
)
_TRAILER = (
    rf"[^\S\n]*+(?:[{_EMOJI}{_EMOJI_PARTS}]++|{_SMILEY}|\[URL\]|[.?!…]++(?![\w.])|{_AFTERTHOUGHT})"
)
# One leading character class and no backtracking keep the scan fast and linear.
_MARK = re.compile(
    rf"[.?!:…。？！{_EMOJI}](?:(?P<plain>(?<=\w\w[\w)\"”]\.)(?= [\"“]?[A-Z]|\Z))|"
    rf"(?:(?<= :){_MOUTH}|(?<!:))(?!(?<=\d\.)\d)[.?!…]*+(?P<closers>[\"”’'»)\]*_]*+)"
    rf"(?:\[[\w ]{{1,20}}\](?<!\[USERNAME\]))*+(?P<trailer>(?:{_TRAILER})*+))"
)
_FINISHED = re.compile(rf"[.?!…。？！:;{_EMOJI}][\W\d]{{0,12}}$")
_TRAILS = re.compile(_AFTERTHOUGHT)
LONE_CLOSER = re.compile(r'(?<=[.?!]) ["”](?!\S)')
_FOLLOWING = re.compile(r"\s*+(.?)")
_ADDRESS = re.compile(r"[@/\\=_#]|^www\.")
_SAID, _SPOKE = "|".join(sorted(SPEECH)), "|".join(sorted(SPEAKING))
_SPEECH_TAG = re.compile(
    rf"\s*+(?:(?:{_SAID})(?:nya|ku|mu)?\b|(?:\w++ ){{1,2}}(?:{_SPOKE})[\w ]{{0,20}}\.)",
    re.IGNORECASE,
)
# Dialogue is also set with dashes, or with no marks at all.
_UNQUOTED_SPEECH_TAG = re.compile(rf" (?:{_SAID})(?:(?:nya|ku)\.| [A-Z]\w++\.)")
_INITIAL = re.compile(r" [A-Z]\. ")
_ITEM_AFTER = re.compile(r" [a-z][.)] ")
_NEW_CLAUSE = re.compile(r" \w++,? [a-z]")
_PHRASE_AFTER = re.compile(r"\w+ \w")
_LONGEST_TOKEN = 80

# Where the mark starts and ends, its kind, and the chance of a boundary if a rule knows it.
Candidate = tuple[int, int, str, float | None]


def is_finished(sentence: str) -> bool:
    """Whether it ends with a mark of its own."""
    return sentence.endswith(".") or bool(_FINISHED.search(sentence[-16:]))


def may_open(word: str) -> bool:
    """Emoji, laughter, links and hashtags stay with the sentence before them."""
    return (word[0].isalnum() or (word[0] in '"“@' and len(word) > 1)) and not _TRAILS.match(word)


def candidates(text: str, scorer: Scorer) -> Iterator[Candidate]:
    for match in _MARK.finditer(text):
        start, end = match.span()
        if match.lastgroup == "plain":
            before = text[start - 12 if start > 12 else 0 : start].rpartition(" ")[2]
            if not abbreviation_kind(before if before.isalpha() else word_before(text, start)):
                yield start, end, ".", SURE
                continue
        following = _FOLLOWING.match(text, end)
        assert following
        if following[1]:
            kind = _kind(match)
            yield start, end, kind, _verdict(text, start, end, kind, following[1], scorer)


def _kind(match: re.Match[str]) -> str:
    marks = match[0]
    if "?" in marks[:2] or "!" in marks[:2] or marks[0] in "。？！":
        kind = "?"
    elif marks.startswith(("..", "…", ". .")):
        kind = "…"
    else:
        kind = "." if marks[0] == "." else "☺"
    closers = match["closers"] or ""
    closer = "" if not closers else ")" if closers[-1] in ")]" else '"'
    return kind + closer + ("+" if match["trailer"] and kind in ".?" else "")


def _verdict(
    text: str, start: int, end: int, kind: str, following: str, scorer: Scorer
) -> float | None:
    if following in ",;:)]":
        return 0.0
    before, after = word_before(text, start), word_after(text, end)
    if not text[end].isspace() and kind[0] != "☺":
        if not _may_end_without_space(text, start, end, before, after, scorer):
            return 0.0
        if kind in ".?":
            return 0.95
        if kind == "…":
            return (
                0.6
                if _PHRASE_AFTER.match(text, end) and " " in text[max(0, start - 20) : start]
                else 0.2
            )
    if '"' in kind and _SPEECH_TAG.match(text, end):
        return None if kind[0] == "." and after.istitle() else 0.0
    if kind == "?" and _UNQUOTED_SPEECH_TAG.match(text, end):
        return 0.0
    if kind == "☺" and after.istitle() and scorer.grades.get(after.lower(), 0) >= COMMON_OPENER:
        return 0.9
    if kind == '?"' and following.islower() and _is_cased(text, start):
        return 0.05
    if kind == "." and text.endswith(before, 0, start):
        return _abbreviation_verdict(text, start, before, after, following)
    return None


def _abbreviation_verdict(
    text: str, stop: int, before: str, after: str, following: str
) -> float | None:
    earlier = word_before(text, stop - len(before))
    match abbreviation_kind(before):
        case "leading":
            # As in "Terima kasih, Prof. Kami pamit."
            is_opener = after.istitle() and after.lower() in PARTIES and "." not in before
            return 0.9 if is_opener and _NEW_CLAUSE.match(text, stop + 1) else 0.0
        case "final":
            return 0.95 if after.istitle() else None
        case "counting" if following.isdigit() and not earlier[-1:].isdigit():
            return 0.0
        case "initial" if earlier.lower() in COUNTED and after.istitle():
            return 0.95
        case "initial" if _INITIAL.match(text, stop + 1):
            return 0.02
        case str() if following.islower() and _is_cased(text, stop - len(before)):
            return None if _ITEM_AFTER.match(text, stop + 1) else 0.05
    return None


def _is_cased(text: str, at: int) -> bool:
    nearby = text[max(0, at - _LONGEST_TOKEN) : at + _LONGEST_TOKEN]
    return not nearby.islower() and PERSONAL.isdisjoint(nearby.split())


def _may_end_without_space(
    text: str, start: int, end: int, before: str, after: str, scorer: Scorer
) -> bool:
    left = text[max(0, start - _LONGEST_TOKEN) : start].split()[-1:] or [""]
    token = left[0] + text[start : end + _LONGEST_TOKEN].split()[0]
    if len(left[0]) == _LONGEST_TOKEN or _ADDRESS.search(token):
        # An address ends at its last part, as in "budi@example.com.Terima kasih".
        ends_address = before.rpartition(".")[2] in SUFFIXES and after.lower() in scorer.grades
        return ends_address and after.istitle()
    if not text[end].isalpha():
        return text[end] in "“" or text.startswith("[USERNAME]", end)
    if text[start:end] != ".":
        return True
    last, (first, *rest) = before.rpartition(".")[2], after.split(".")
    if abbreviation_kind(last) or abbreviation_kind(before) or len(first) < 2:
        return False
    if not SUFFIXES.isdisjoint(part.lower() for part in (first, *rest)):
        return False
    if first.istitle():
        return len(last) > 2 and not abbreviation_kind(first)
    # In one case throughout, it may be a name such as os.path or budi.s.
    is_known = last.lower() in scorer.grades or first.lower() in scorer.grades
    return is_known and len(last) > 2 and last.isalpha() and first.isalpha() and not rest[1:]
