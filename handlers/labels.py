"""From an answer, corrected or not, to the example that a model can learn from."""

from handlers.records import Answer
from handlers.wording import Words
from nlp.speech.corrections import to_example
from nlp.speech.results import Transcript
from nlp.tasks import Example

STATEMENT = "statement"


def example_of(answer: Answer) -> Example:
    result = answer.result
    match answer.task:
        case "split":
            sentences = (answer.text[start:end] for start, end in result["sentences"])
            return Example(answer.text, "\n".join(" ".join(one.split()) for one in sentences))
        case "question":
            return Example(answer.text, result["type"] or STATEMENT)
        case "compare":
            return Example(answer.text, result["relation"], answer.other)
        case "simplify":
            return Example(answer.text, result["text"])
    return to_example(Transcript.from_dict(result))


def label_name(words: Words, task: str, label: str) -> str:
    """A label as the reader knows it."""
    section = {"question": "type", "compare": "relation"}.get(task)
    return words.phrases.get(f"{section}.{label}", label)
