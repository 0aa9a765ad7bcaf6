"""Simplified text, and the changes that made it."""

import re
from collections.abc import Sequence

from handlers.buttons import Action, Tap, rows
from handlers.paging import View
from handlers.ports import Json
from handlers.records import Answer, Route
from handlers.text import Piece, bold, italic, join, one_line
from handlers.views.common import cautions, footnotes, run_button, verdict_buttons
from handlers.wording import Words

_CONTEXT_CHARACTERS = 40


def simplify_view(words: Words, answer: Answer, interaction_id: int) -> View:
    result = answer.result
    words_only = answer.route is Route.PLAIN_WORDS
    lines: list[Piece]
    tools = []
    if result["edits"]:
        lines = [
            bold(words(f"simplify.{answer.route}")),
            *_body(result),
            "",
            _lengths(words, result),
        ]
        tools.append(Tap(Action.CHANGES, interaction_id).button(words("button.changes")))
    elif words_only:
        lines = [words("simplify.no_hard_words")]
    else:
        lines = [
            words("simplify.not_safe" if result["held_back"] else "simplify.nothing_to_change")
        ]
    if words_only:
        tools.append(run_button(words, interaction_id, Route.SIMPLIFY, "full_level"))
    elif result["edits"]:
        tools.append(run_button(words, interaction_id, Route.PLAIN_WORDS))
    elif "times" not in result:  # Splitting a transcript again would drop its doubt marks.
        tools.append(run_button(words, interaction_id, Route.SPLIT))
    notes = cautions(words, result if result["edits"] else {"sensitive": result["sensitive"]})
    lines += [*glossary(words, result["glossary"]), *footnotes(words, answer, *notes)]
    return View(lines, (*rows(tools, 2), verdict_buttons(words, interaction_id)))


def glossary(words: Words, terms: Sequence[Json]) -> list[Piece]:
    entries = [join("• ", bold(term["word"]), ": ", term["meaning"]) for term in terms]
    return ["", bold(words("simplify.glossary")), *entries] if entries else []


def changes_view(words: Words, answer: Answer) -> View:
    edits = answer.result["edits"]
    lines: list[Piece] = [bold(words("simplify.changes", count=len(edits)))]
    for number, edit in enumerate(edits, 1):
        reason = italic(words(f"edit.{edit['kind']}"))
        lines.append(join(f"\n{number}. ", _change(answer.text, edit), "\n", reason))
    return View(lines)


def laid_out(blocks: list[str]) -> list[str]:
    """One sentence a line. Where that would blur the input's own lines, blank lines part them."""
    if any("\n" in block for block in blocks):
        return "\n\n".join(block for block in blocks if block.strip()).split("\n")
    return blocks


def _body(result: Json) -> list[str]:
    """The lines of a transcript keep their times, and their marks on words to doubt."""
    blocks: list[str] = result["lines"]
    if len(doubts := result.get("misheard", ())) == len(blocks):
        blocks = [_with_doubts(*pair) for pair in zip(blocks, doubts, strict=True)]
    if len(times := result.get("times", ())) == len(blocks):
        blocks = [f"{time}  {block}" for time, block in zip(times, blocks, strict=True)]
    return laid_out(blocks)


def _with_doubts(block: str, phrases: list[str]) -> str:
    """A doubtful phrase that was reworded leaves its mark at the end of the line."""
    if not phrases:
        return block
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, phrases))})(?!\w)", re.IGNORECASE)
    kept = {phrase.lower() for phrase in pattern.findall(block)}
    is_reworded = any(phrase.lower() not in kept for phrase in phrases)
    return pattern.sub(r"\g<0>(?)", block) + " (?)" * is_reworded


def _lengths(words: Words, result: Json) -> str:
    before, after = (round(result[f"words_per_sentence_{when}"]) for when in ("before", "after"))
    return words("simplify.lengths", before=before, after=after)


def _change(text: str, edit: Json) -> Piece:
    """Before and after. A cut, a deletion or an insertion is shown between its neighbours."""
    before, after = edit["before"], edit["after"]
    if edit["kind"] == "split" or not all(any(map(str.isalnum, side)) for side in (before, after)):
        left = text[max(0, edit["start"] - _CONTEXT_CHARACTERS) : edit["start"]]
        right = text[edit["end"] : edit["end"] + _CONTEXT_CHARACTERS]
        left = left[left.rstrip().rfind(" ") + 1 :]
        right = right.removesuffix("".join(right.lstrip().partition(" ")[1:]))
        before, after = left + before + right, left + after + right
    return join(one_line(before), " → ", bold(one_line(after)))
