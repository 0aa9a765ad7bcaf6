"""Stopwatches for the benchmarks."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

LUGAS = str(Path(sys.executable).with_name("lugas"))


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of several runs, which is the one that other programs disturbed least."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def command_seconds(arguments: Sequence[str], text: str, repeats: int = 3) -> float:
    """A whole `lugas` process, with `text` as its standard input."""
    return best_seconds(
        lambda: subprocess.run(
            [LUGAS, *arguments], input=text.encode(), stdout=subprocess.DEVNULL, check=True
        ),
        repeats,
    )
