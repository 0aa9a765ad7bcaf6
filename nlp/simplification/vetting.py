"""Takes a generated rewrite apart into edits, and makes only those that the rules can check."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from nlp.simplification import guard
from nlp.simplification.restructuring import restructured
from nlp.simplification.swaps import SwapList
from nlp.simplification.tokens import Reading, Token, Tokens, words


def vetted(tokens: Tokens, generated: Sequence[str], swaps: SwapList) -> list[Tokens]:
    """A generator invents things, so a cut must fit a construction, and a word a listed swap."""
    marked = list(tokens)
    blocks = SequenceMatcher(None, words(tokens), generated, autojunk=False).get_opcodes()
    for verdict, start, end, new_start, new_end in blocks:
        if verdict != "equal":
            is_cut = "." in generated[new_start:new_end]
            for index in range(start, min(len(tokens), max(end, start + 1))):
                reading = Reading(cut_chance=float(is_cut), change_chance=float(index < end))
                marked[index] = replace(tokens[index], reading=reading)
    result = []
    for part in restructured(marked, only_asked=True):
        made = (
            change
            for change in swaps.changes(part)
            if any(map(_is_changed, part[change.start : change.end]))
            and set(words(change.new)) <= set(generated)
        )
        result.append(guard.safely_changed(part, made))
    return result


def _is_changed(token: Token) -> bool:
    return token.reading.change_chance > 0
