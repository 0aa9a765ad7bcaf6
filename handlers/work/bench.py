"""What one job works with."""

from dataclasses import asdict
from typing import Any

from handlers.ports import ActiveModel, Json, Worker
from handlers.records import Answer, Route
from nlp.tasks import LIGHT


class Bench:
    """Holds on to each model that it is given, so that a promotion cannot mix two in one answer."""

    def __init__(self, worker: Worker, attachment: bytes = b"") -> None:
        self.attachment = attachment
        self.report = worker.report
        self._worker = worker
        self._models: dict[str, ActiveModel] = {}

    def model(self, task: str) -> ActiveModel:
        if task not in self._models:
            self._models[task] = self._worker.model(task)
        return self._models[task]

    def predict(self, task: str, *texts: str, engine: str | None = None) -> Any:
        active = self.model(task)
        return active.model.predict(*texts, engine=engine or active.engine)

    def answer(
        self, route: Route, task: str, text: str, result: Json, confidence: float, other: str = ""
    ) -> Json:
        """An `Answer`, ready to travel."""
        active = self.model(task)
        stand_in = active.engine == LIGHT
        answer = Answer(route, task, text, {}, other, float(confidence), active.version, stand_in)
        return {**asdict(answer), "result": result}
