"""The jobs: all that calls a model or is slow, run in a worker on this machine or another."""

from collections.abc import Callable, Iterator

from handlers.events import Lane
from handlers.ports import Json, Worker
from handlers.work import chart, documents, speech, text
from handlers.work.bench import Bench
from nlp.errors import InputError, ModelUnavailableError

# Each job, and the kind of input that it takes, which chooses the wording of a refusal.
_JOBS: dict[str, tuple[Callable[..., Json], str]] = {
    "answer": (text.answer, "text"),
    "inline": (text.inline, "text"),
    "check": (text.check, "correction"),
    "listen": (speech.listen, "audio"),
    "picture": (speech.picture, "audio"),
    "clips": (speech.clips, "audio"),
    "document": (documents.convert, "document"),
    "chart": (chart.draw, "text"),
}
_EASY = "Rapat dimulai pukul 08.15. Kapan selesainya?"
_HARD = (
    "Warga yang tinggal di tepi sungai diminta oleh pemerintah daerah untuk segera mengungsi, "
    "sedangkan petugas akan menyiapkan tenda di lapangan desa."
)
# Easy text loads only the light tier, which is all that most messages need.
_WARM_UP = (
    ("split", _EASY),
    ("question", _EASY),
    ("simplify", _EASY),
    ("split", _HARD.lower().replace(",", "").rstrip(".")),
    ("simplify", _HARD),
    ("compare", _EASY, _HARD),
)


def perform(name: str, arguments: Json, attachment: bytes, worker: Worker) -> Json:
    """Run a job. What the sender should be told comes back as `error`, and is not raised."""
    job, kind = _JOBS[name]
    try:
        return job(Bench(worker, attachment), **arguments)
    except InputError as error:
        return {"error": error.reason, "input": kind}
    except ModelUnavailableError:
        return {"error": "no_model", "input": kind}


def warm_up(lane: Lane, worker: Worker) -> Iterator[None]:
    """Load a lane's models, the most needed first, pausing after each so that a job can run."""
    bench = Bench(worker)
    if lane is Lane.VOICE:
        listener, engine = speech.listener(bench)
        listener.warm_up(engine)
        yield
        return
    for task, *texts in _WARM_UP:
        bench.predict(task, *texts)
        yield
