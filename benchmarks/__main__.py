"""Runs the benchmarks, each in a process of its own, and prints their figures."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

from nlp.errors import LugasError

BENCHMARKS = ("split", "text", "voice", "bot", "bot_features", "bot_endurance", "learning")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--quick", action="store_true", help="smaller inputs, and no dev scores")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BENCHMARKS):
        parser.error(f"no such benchmark: {', '.join(sorted(unknown))}")
    for name in arguments.names or BENCHMARKS:
        print(name, flush=True)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            figures = process.submit(import_module(f"benchmarks.{name}").run, arguments.quick)
            for figure, value in figures.result().items():
                print(f"  {value:12,.3f}  {figure}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except LugasError as error:
        sys.exit(str(error))
