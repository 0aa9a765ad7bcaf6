"""Split text, question types and comparisons."""

import re
from collections.abc import Sequence

from handlers.paging import View
from handlers.records import Answer, Route
from handlers.replies import Style
from handlers.text import Piece, bold, join, marked, one_line
from handlers.views.common import cautions, footnotes, hedge, run_button, tagged, verdict_buttons
from handlers.wording import Words

_LIST_NUMBER = re.compile(r"\(?\d{1,3}[.)]\s")


def sentences_of(answer: Answer) -> list[str]:
    return [one_line(answer.text[start:end]) for start, end in answer.result["sentences"]]


def numbered(sentences: Sequence[str], first: int = 1) -> list[str]:
    """Where the text has a numbered list of its own, our numbers must not pass for its."""
    shape = "[{}] {}" if any(map(_LIST_NUMBER.match, sentences)) else "{}. {}"
    return [shape.format(number, sentence) for number, sentence in enumerate(sentences, first)]


def split_view(words: Words, answer: Answer, interaction_id: int) -> View:
    sentences = numbered(sentences_of(answer))
    lines = [
        bold(words("split.count", count=len(sentences))),
        *(tagged(words, *pair) for pair in zip(sentences, answer.result["types"], strict=True)),
        *footnotes(words, answer, *cautions(words, answer.result)),
    ]
    simplify = run_button(words, interaction_id, Route.SIMPLIFY)
    return View(lines, ((simplify, *verdict_buttons(words, interaction_id)),))


def question_view(words: Words, answer: Answer, interaction_id: int) -> View:
    result = answer.result
    kinds = [kind for kind in (result["type"], result["alternative"]) if kind]
    lines: list[Piece]
    if answer.route is Route.STATEMENT:
        lines = [bold(words("question.plain_statement")), words("question.what_else")]
    elif not result["type"]:
        lines = [bold(words("question.statement"))]
        lines += (words("question.or_maybe", type=words(f"type.{kind}")) for kind in kinds)
    else:
        names = words("question.or").join(words(f"type.{kind}") for kind in kinds)
        lines = [
            bold(words("question.type", type=names)),
            words("question.close_call" if len(kinds) > 1 else f"answer.{kinds[0]}"),
            *(
                words(f"question.{clue}", word=result[clue])
                for clue in ("question_word", "main_noun")
                if result[clue]
            ),
        ]
    if answer.route is Route.QUESTION and not result["alternative"]:
        lines = [*hedge(words, answer), *lines]
    others = tuple(run_button(words, interaction_id, one) for one in (Route.SIMPLIFY, Route.SPLIT))
    return View(
        [*lines, *footnotes(words, answer)], (others, verdict_buttons(words, interaction_id))
    )


def compare_view(words: Words, answer: Answer, interaction_id: int) -> View:
    result = answer.result
    relation = result["relation"]
    fuller = {"a": 1, "b": 2}.get(result["says_more"])
    lines: list[Piece] = [
        *hedge(words, answer),
        bold(words("compare.relation", relation=words(f"relation.{relation}"))),
        words("compare.says_more", number=fuller) if fuller else words(f"meaning.{relation}"),
        words("compare.score", score=round(100 * result["score"])),
        "",
    ]
    differences = []
    sides = (answer.text, result["only_in_a"]), (answer.other, result["only_in_b"])
    for number, (text, ranges) in enumerate(sides, 1):
        lines.append(join(f"{number}. ", marked(text, Style.BOLD, ranges)))
        # Said in words too, since a screen reader does not announce bold type.
        if ranges and relation != "no_alignment":
            only = ", ".join(one_line(text[start:end]) for start, end in ranges)
            differences.append(words("compare.only_in", number=number, words=only))
    if differences:
        lines += ["", *differences]
    return View([*lines, *footnotes(words, answer)], (verdict_buttons(words, interaction_id),))
