"""The real `lugas` process, pointed at a fake Telegram. Tests and benchmarks both use it."""

import contextlib
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psutil

from bot.learning.manifest import Manifest
from nlp.tasks import TASKS
from tests.fake_telegram.server import TOKEN

LUGAS = [sys.executable, str(Path(__file__).parents[2] / "bot.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(find, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return found


def two_sentences(number):
    return f"Ini pesan nomor {number}. Kami tiba besok pagi."


def promote(home, task, version):
    """Make a copy of the shipped model the active version, as a retraining run would."""
    shutil.copytree(TASKS[task].files().shipped, home / "models" / task / version)
    Manifest(task).write(home / "models" / task / version)
    (home / "pointer").write_text(version)
    (home / "pointer").replace(home / "models" / task / "active")


class Process:
    """A command that can be stopped, killed and started again. Its output goes to `log`."""

    def __init__(self, folder, command, environment=None):
        self.folder = folder
        self.command = command
        self.environment = environment
        self.popen = None
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, failed, *_):
        self.kill()
        if failed:
            print(self.log[-6000:])

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self.popen = subprocess.Popen(
                self.command, cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )
        return self

    def stop(self):
        self.popen.terminate()
        return self.popen.wait(120)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def family(self):
        parent = psutil.Process(self.popen.pid)
        return [parent, *parent.children(recursive=True)]

    def worker(self, queue):
        def find():
            for process in self.family():
                with contextlib.suppress(psutil.NoSuchProcess):
                    if {"bot.jobs.process", queue} <= set(process.cmdline()):
                        return process
            return None

        return eventually(find)

    def wait_for_log(self, words, times=1):
        eventually(lambda: self.log.count(words) >= times)

    @contextlib.contextmanager
    def stalled(self, queue):
        """Freeze a worker, which stands in for a job of any length."""
        worker = self.worker(queue)
        worker.send_signal(signal.SIGSTOP)
        try:
            yield worker
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                worker.send_signal(signal.SIGCONT)


class Bot(Process):
    """Keyword arguments are settings, without `LUGAS_`. Only `prepared` bots have the downloads."""

    def __init__(self, folder, telegram, *words, prepared=False, **settings):
        self.home = folder / "home"
        self.health_port = free_port()
        chosen = {
            "token": TOKEN,
            "api_url": telegram.url,
            "home": self.home,
            "send_limits": "off",
            "health_port": self.health_port,
            "log_level": "debug",
            # Nothing can be made under this, so no download ever starts.
            **({} if prepared else {"cache": Path(os.devnull) / "cache"}),
            **settings,
        }
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name == "LUGAS_CACHE" or not name.startswith("LUGAS_")
        }
        ours = {f"LUGAS_{name.upper()}": str(value) for name, value in chosen.items()}
        ours |= {"TMPDIR": str(folder), "no_proxy": "127.0.0.1"}
        # Without bytecode, each of the many starts would compile every library again.
        environment = inherited | ours | {"PYTHONDONTWRITEBYTECODE": ""}
        super().__init__(folder, [*LUGAS, *(words or ["serve"])], environment)

    def run(self, *words):
        """Another `lugas` command with the same settings."""
        return subprocess.run(
            [*LUGAS, *words], cwd=self.folder, env=self.environment, capture_output=True, text=True
        )

    def get(self, path):
        return httpx.get(f"http://127.0.0.1:{self.health_port}{path}", trust_env=False, timeout=60)

    def metric(self, name):
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(name))

    def wait_until_healthy(self):
        def healthy():
            assert self.popen.poll() is None, self.log
            with contextlib.suppress(httpx.TransportError):
                return self.get("/health").is_success
            return False

        eventually(healthy)

    def wait_until_warm(self):
        self.wait_for_log("worker has loaded its models", times=2)

    def database(self):
        connection = sqlite3.connect(self.home / "lugas.db", timeout=60, isolation_level=None)
        return contextlib.closing(connection)

    def unanswered(self):
        with self.database() as db:
            return db.execute("SELECT count(payload) FROM inbox").fetchone()[0]

    def versions_logged(self):
        with self.database() as db:
            return [
                row[0] for row in db.execute("SELECT model_version FROM interactions ORDER BY id")
            ]

    def settle(self, telegram, seconds=180):
        """Wait until every update so far is confirmed and dealt with."""
        eventually(lambda: not telegram.unconfirmed and not self.unanswered(), seconds)
