"""Gives a relative clause, an apposition or an aside a sentence of its own."""

from collections.abc import Iterator, Sequence

from nlp.simplification.clauses import Clause
from nlp.simplification.joins import subject_mention
from nlp.simplification.phrasing import (
    Proposal,
    copied,
    cut_chance,
    is_personal_name,
    joined,
    mention,
    sentence,
)
from nlp.simplification.scopes import restricts
from nlp.simplification.tokens import Token, Tokens, length, words
from nlp.simplification.vocabulary import group, is_rule
from nlp.simplification.word_classes import names_a_person

_SHORTEST_RELATIVE = 4
_NOUNS = ("NOUN", "PROPN")
_SURE_HEAD = 0.6
_NEEDS_AFTER_COMMA, _NEEDS = 0.03, 0.08


def closing_relatives(clause: Clause) -> Iterator[Proposal]:
    """`Ia membentuk band yang bernama X` as `Ia membentuk band. Band itu bernama X`."""
    if clause.verb is None:
        return
    for cut in clause.outside(clause.verb + 2):
        is_naming = clause.words[cut] in ("yaitu", "yakni")
        if not (is_naming or clause.words[cut] in group("relative")):
            continue
        rest = clause.tokens[cut + 1 + (clause.words[cut + 1 : cut + 2] in ([":"], [","])) :]
        after_comma = clause.words[cut - 1] == ","
        if length(rest) < _SHORTEST_RELATIVE - is_naming or not _ends_with_it(clause, cut):
            continue
        if clause.tokens[cut - 1 - after_comma].tag not in (*_NOUNS, "ADJ", "NUM", "DET", "PUNCT"):
            continue
        if not is_naming and (
            restricts(clause.tokens, cut) or length(clause.tokens[clause.verb + 1 : cut]) < 2
        ):
            continue
        second = _naming(clause, cut, rest) if is_naming else _relative(clause, cut, rest)
        if second:
            needs = _NEEDS_AFTER_COMMA if after_comma else _NEEDS
            yield Proposal(
                [sentence(clause.tokens[:cut]), second], cut_chance(clause.tokens, cut), needs
            )


def _ends_with_it(clause: Clause, cut: int) -> bool:
    """Whether all that follows `cut` belongs to the clause that opens there."""
    rest = clause.words[cut + 1 : clause.end]
    if (
        len(set(clause.attachments(cut))) != 1
        or rest[-1] in ("itu", "tersebut")
        and rest[-2] not in group("time_noun")
        and False
    ):
        return False
    is_series = any(
        a in (",", "dan", "atau", "serta", "maupun") and b in group("relative")
        for a, b in zip(rest, rest[1:], strict=False)
    )
    is_dated = not clause.is_copular and any(word in group("day") for word in rest)
    return not is_series and not is_dated and not any(word in group("contrast") for word in rest)


def _relative(clause: Clause, cut: int, rest: Tokens) -> Tokens | None:
    verb = clause.verb_from(cut + 1)
    if verb is None:
        # yang jumlahnya dirahasiakan
        own = Clause(rest)
        is_owned = (
            own.subject_start == 0
            and len(own.subject) <= 3
            and own.subject[-1].word.endswith("nya")
        )
        return joined(rest) if is_owned and _antecedent(clause, cut) else None
    if clause.tokens[verb].tag not in ("VERB", "AUX"):
        return None
    if clause.words[cut - 1] == "," and clause.words[verb] in group("causing"):
        return joined("Hal itu", rest) if not clause.is_copular else None
    again = _antecedent(clause, cut)
    return joined(again, rest) if again else None


def _naming(clause: Clause, cut: int, rest: Tokens) -> Tokens | None:
    again = _antecedent(clause, cut)
    if not again or rest[0].tag not in (*_NOUNS, "NUM", "DET") or Clause(rest).verb is not None:
        return None
    return joined(again, "adalah", rest) if again[-1].word in group("anaphor") else None


def _antecedent(clause: Clause, cut: int) -> Tokens | None:
    """The noun that the clause at `cut` describes, named again. The tree and the pointer must agree."""
    assert clause.verb is not None
    head = clause.attachments(cut)[0]
    reading = clause.tokens[cut].reading
    if head <= clause.verb or clause.tokens[head].tag not in _NOUNS:
        return None
    start = _phrase_start(clause, head)
    pointed = clause.place(reading.echo)
    is_predicate = clause.is_copular and start == clause.verb + 1
    agrees = pointed is not None and (
        start <= pointed <= head or (is_predicate and pointed < clause.verb)
    )
    is_only = (
        all(t.tag in (*_NOUNS, "ADJ", "DET") for t in clause.tokens[clause.verb + 1 : cut])
        and is_predicate
    )
    if not (agrees or is_only):
        return None
    phrase = clause.tokens[start : cut - (clause.words[cut - 1] == ",")]
    if is_predicate:
        return _predicate_again(clause, phrase)
    if clause.words[start - 1] in ("dan", "atau", "serta", "dan/atau", ",", "sebagai") or any(
        t.tag in ("CCONJ", "VERB") for t in phrase
    ):
        return None
    return mention(
        clause.tokens[head : start + len(phrase)]
        if head > start and clause.tokens[start].tag in _NOUNS
        else phrase
    )


def _phrase_start(clause: Clause, head: int) -> int:
    kinds = ("PROPN",) if clause.tokens[head].tag == "PROPN" else ()
    while clause.tokens[head - 1].tag in (*kinds, "DET", "NUM") and clause.words[
        head - 1
    ] not in group("demonstrative"):
        head -= 1
    return head


def _predicate_again(clause: Clause, phrase: Tokens) -> Tokens | None:
    """After `X adalah Y`, either of the two names the same thing."""
    noun = next((token for token in phrase if token.tag != "DET"), phrase[0])
    subject = clause.subject
    is_human = phrase[0].word == "seorang" or names_a_person(noun.word)
    if is_human and subject and subject[0].tag == "PRON":
        return copied(subject[:1])
    if is_human and subject and is_personal_name(subject[:2]) and noun.word not in words(subject):
        return mention(phrase[:1] if False else subject[:1], is_person=True)
    if any(token.word in ("atau", "dan/atau") for token in phrase) or noun.word in (
        "orang",
        "pihak",
        "seseorang",
    ):
        return None
    is_several = any(token.word in group("and") for token in phrase)
    return (None if is_several else mention(phrase)) or subject_mention(clause)


def subject_relative(clause: Clause) -> Iterator[Proposal]:
    """`Dane, yang hilang, muncul` as `Dane hilang. Dane muncul`. The subject must be a known one."""
    subject, start = clause.subject, clause.subject_start
    lower = words(subject)
    at = next((i for i, word in enumerate(lower) if word in group("relative")), 0)
    if not at or start is None or clause.predicate is None or clause.levels[start + at]:
        return
    noun, inner = joined(subject[:at]), subject[at + 1 :]
    if lower[at + 1 : at + 3] in (
        ["selanjutnya", "disebut"],
        ["selanjutnya", "disingkat"],
    ) or lower[at + 1 : at + 2] in (["disebut"], ["disingkat"]):
        yield from _defined_term(clause, noun, inner)
        return
    points_back = (
        len(inner) > 2
        and inner[-1].word in group("demonstrative")
        and inner[-2].word not in group("time_noun")
    )
    is_name = all(token.tag in ("PROPN", "PUNCT") for token in noun) and (
        len(noun) > 1 or lower[at - 1] == ","
    )
    is_known = (
        points_back or is_name or lower[at - 1] == "," or lower[at - 1] in group("demonstrative")
    )
    verb = clause.verb_from(start + at + 1)
    is_simple = not any(token.tag in ("ADP", "CCONJ", "VERB") for token in noun)
    if (
        not (is_known and is_simple and verb and clause.tokens[verb].tag != "ADJ")
        or is_rule(clause.words[clause.predicate :])
        and not is_name
        or group("universal").places(lower[:at])
    ):
        return
    if points_back and not is_name:
        noun, inner = [*noun, inner[-1]], inner[:-1]
    elif points_back:
        inner = inner[:-1]
    again = mention(noun)
    if (
        again
        and length(inner) >= 3
        and length(clause.tokens[clause.predicate :]) >= 3
        and not any(t.tag == "SCONJ" and t.word != "yang" for t in clause.tokens[:start])
    ):
        halves = [
            sentence(noun, inner),
            joined(clause.tokens[:start], again, clause.tokens[clause.predicate :]),
        ]
        chance = cut_chance(clause.tokens, start + at) + cut_chance(clause.tokens, clause.predicate)
        yield Proposal(halves, chance, _NEEDS_AFTER_COMMA)


def _defined_term(clause: Clause, noun: Tokens, inner: Tokens) -> Iterator[Proposal]:
    """`X, yang selanjutnya disebut Y, adalah Z` as `X disebut Y. Y adalah Z`."""
    term = inner[next(i for i, token in enumerate(inner) if token.tag == "VERB") + 1 :]
    term = term[1:] if term and term[0].word in ("dengan", "sebagai") else term
    if (
        clause.is_copular
        and clause.subject_start == 0
        and 0 < len(term) <= 5
        and all(t.tag in _NOUNS for t in term)
    ):
        yield Proposal(
            [sentence(noun, inner), joined(copied(term), clause.tokens[clause.predicate :])],
            0.5,
            0.0,
        )


def titled(tokens: Sequence[Token]) -> tuple[Tokens, Tokens, Tokens] | None:
    """`Direktur PT X, Budi Santoso, di Jakarta` as the title, the name and what follows."""
    lower = words(tokens)
    if "," not in lower or lower[0] not in group("title"):
        return None
    comma = lower.index(",")
    end = next(
        (
            i
            for i in range(comma + 1, len(tokens))
            if tokens[i].tag != "PROPN"
            and lower[i] != "."
            or lower[i] == "."
            and i + 1 == len(tokens)
        ),
        len(tokens),
    )
    name, rest = tokens[comma + 1 : end], joined(tokens[end:])
    is_alone = (
        not rest
        or rest[0].word in group("occasion")
        or rest[0].word in group("day")
        or rest[0].text == "."
    )
    is_title = not any(
        token.tag in ("VERB", "SCONJ") or token.word in ("di", "dalam", "kepada")
        for token in tokens[:comma]
    )
    if comma > 1 and len(name) > 1 and is_personal_name(name) and is_alone and is_title:
        return (
            list(tokens[:comma]),
            list(name),
            list(tokens[end + (lower[end : end + 1] == [","]) :]),
        )
    return None


def apposition(clause: Clause) -> Iterator[Proposal]:
    """`Budi, seorang guru di Solo, menang` as `Budi adalah seorang guru di Solo. Ia menang`."""
    subject, start = clause.subject, clause.subject_start
    if start is None or clause.predicate is None or "," not in words(subject):
        return
    opening, predicate = clause.tokens[:start], clause.tokens[clause.predicate :]
    if any(token.tag == "SCONJ" for token in opening):
        return
    if parts := titled(subject):
        title, name, occasion = parts
        lead = joined(opening, occasion, ", ia" if occasion else "ia")
        yield Proposal([sentence(name, "adalah", title), joined(lead, predicate)], 0.5, 0.0)
        return
    comma = words(subject).index(",")
    name, role = subject[:comma], subject[comma + 1 :]
    is_described = role[0].word in ("seorang", "sebuah", "salah") or (
        role[0].word in group("title") and is_personal_name(name)
    )
    is_closed = clause.words[clause.predicate - 1] == "," and "," not in words(role)
    if is_described and is_closed and len(role) > 2 and all(token.tag == "PROPN" for token in name):
        again = mention(name, is_person=role[0].word not in ("sebuah", "salah"))
        if again:
            yield Proposal(
                [sentence(name, "adalah", role), joined(opening, again, predicate)], 0.5, 0.0
            )


def aside(clause: Clause) -> Iterator[Proposal]:
    """`X (lahir 1958) adalah ...` as `X adalah ... Ia lahir 1958`."""
    subject, start = clause.subject, clause.subject_start
    lower = words(subject)
    if start is None or clause.predicate is None or "(" not in lower or lower[-1] != ")":
        return
    opened = lower.index("(")
    inner = joined(subject[opened + 1 : -1])
    inner = inner[1:] if inner and inner[0].word == "atau" else inner
    verb = Clause(inner).verb_from(0)
    if (
        verb is None
        or inner[verb].word not in group("aside")
        or len(inner) < 3
        or "(" in words(inner)
        or ";" in words(inner)
    ):
        return
    name = subject[:opened]
    again = mention(name, is_person=inner[0].word in ("lahir", "dilahirkan", "meninggal", "wafat"))
    if again:
        dash = next(
            (
                i
                for i in range(1, len(inner) - 1)
                if inner[i].text in "-–—" and inner[i + 1].word in group("aside")
            ),
            None,
        )
        parts = [inner] if dash is None else [inner[:dash], inner[dash + 1 :]]
        main = sentence(clause.tokens[:start], name, clause.tokens[clause.predicate :])
        yield Proposal([main, *(sentence(again, part) for part in parts)], 0.5, 0.0)
