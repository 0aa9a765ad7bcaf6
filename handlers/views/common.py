"""Lines and buttons that all results share."""

from handlers.buttons import Action, Tap
from handlers.ports import Json
from handlers.records import Answer, Route
from handlers.replies import Button
from handlers.text import Piece, italic, join
from handlers.wording import Words

SURE_CONFIDENCE = 0.6
# Each is a flag in a result, and the name of its note.
_CAUTIONS = ("foreign", "guessed_cuts", "held_back", "restructured", "sensitive", "misheard")


def run_button(words: Words, interaction_id: int, route: Route, label: str = "") -> Button:
    """Runs another task on the same input."""
    return Tap(Action.RUN, interaction_id, route).button(words(f"button.{label or route}"))


def verdict_buttons(words: Words, interaction_id: int) -> tuple[Button, ...]:
    return (
        Tap(Action.RIGHT, interaction_id).button(words("button.right")),
        Tap(Action.CORRECT, interaction_id).button(words("button.correct")),
    )


def tagged(words: Words, sentence: Piece, question_type: str | None) -> Piece:
    if question_type is None:
        return sentence
    tag = words("question.tag", type=words(f"type.{question_type}"))
    return join(sentence, italic(tag), separator="  ")


def hedge(words: Words, answer: Answer) -> list[Piece]:
    """A line to go above a verdict that is only a guess."""
    return [italic(words("note.unsure"))] if answer.confidence < SURE_CONFIDENCE else []


def cautions(words: Words, result: Json) -> list[str]:
    return [words(f"note.{reason}") for reason in _CAUTIONS if result.get(reason)]


def footnotes(words: Words, answer: Answer, *notes: str) -> list[Piece]:
    """The notes that are not empty, set apart from the result."""
    said = [note for note in (*notes, answer.stand_in and words("note.stand_in")) if note]
    return ["", *map(italic, said)] if said else []
