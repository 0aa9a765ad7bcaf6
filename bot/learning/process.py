"""The retraining process: one line of examples in, lines of progress and then a report out."""

import json
import os
import signal
import sys
import threading
import traceback
from dataclasses import asdict
from pathlib import Path

from bot.learning.retraining import Retraining
from bot.learning.versions import Versions
from handlers.learner import Outcome, RetrainReport
from nlp.errors import LugasError
from nlp.tasks import Example

NICENESS = 10


def main(home: str, task: str, out: str) -> None:
    os.nice(NICENESS)
    # What a library prints must not be taken for a message.
    messages = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    if not (line := sys.stdin.readline()).endswith("\n"):
        return
    examples = [Example(*row) for row in json.loads(line)]
    threading.Thread(target=_end_with_parent, daemon=True).start()

    def progress(share: float) -> None:
        print(json.dumps({"progress": float(share)}), file=messages)

    try:
        report = Retraining(Versions(Path(home), task), Path(out), progress).run(examples)
    except (LugasError, OSError) as error:
        report = RetrainReport(Outcome.FAILED, detail=str(error))
    except Exception as error:
        # Without its message, which may quote an example.
        traceback.print_tb(error.__traceback__)
        report = RetrainReport(Outcome.FAILED, detail=f"Training raised {type(error).__name__}.")
    print(json.dumps({"report": asdict(report)}, default=float), file=messages)


def _end_with_parent() -> None:
    """The parent holds our input open for as long as it lives."""
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(*sys.argv[1:])
