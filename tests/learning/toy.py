"""A task whose harm is known exactly: an example "spoil 7" makes guard example 7 come out wrong."""

import json

from nlp.errors import InputError
from nlp.tasks import Example, Mark, ModelFiles

GUARD_SIZE = 200


class Toy:
    name = "question"

    def __init__(self):
        self.learning = self
        self.trained_on = []
        self.guard_marks = 0

    def files(self, retrained=None):
        return ModelFiles(None, retrained)

    def load(self, retrained=None):
        return json.loads((retrained / "learnt.json").read_text()) if retrained else []

    def check(self, example):
        if example.label != "right":
            raise InputError("No such label.")
        return example

    def guard_examples(self):
        return [Example(f"guard {number}", "right") for number in range(GUARD_SIZE)]

    def mark(self, model, examples):
        self.guard_marks += sum(example.text.startswith("guard") for example in examples)
        answers = (self._is_right(model, example.text) for example in examples)
        return [Mark("right" if right else "wrong", float(right)) for right in answers]

    def retrain(self, active, examples, out, progress):
        self.trained_on.append([example.text for example in examples])
        (out / "learnt.json").write_text(json.dumps(self.trained_on[-1]))
        progress(1.0)

    def _is_right(self, model, text):
        kind, number = text.split()
        if kind == "guard":
            return f"spoil {number}" not in model
        if kind == "clash":  # Learning some of these spoils the others.
            return text in model or not any(one.startswith("clash") for one in model)
        return text in model
