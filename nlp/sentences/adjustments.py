"""What corrections have taught the splitter: nudges for the words around a gap."""

from collections.abc import Mapping

from nlp.sentences.scorer import chance_of, logit, word_after, word_before

ADJUSTMENTS = "adjustments.json"


def gap_cues(text: str, at: int) -> list[str]:
    mark = "word" if text[at - 1].isalnum() else text[at - 1]
    before, after = word_before(text, at).lower(), word_after(text, at).lower()
    return [f"before {mark} {before}", f"after {mark} {after}", f"between {mark} {before} {after}"]


def adjusted(chance: float, text: str, at: int, nudges: Mapping[str, float]) -> float:
    nudge = sum(nudges.get(cue, 0.0) for cue in gap_cues(text, at))
    return chance_of(logit(chance) + nudge) if nudge else chance
