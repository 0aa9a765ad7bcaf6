"""The `lugas` command, run inside the test's own process."""

import io
import json
import sys
from dataclasses import dataclass

from bot.cli import main


@dataclass
class Result:
    status: int
    out: str
    error: str

    @property
    def rows(self):
        assert self.status == 0, self.error
        return [json.loads(line) for line in self.out.splitlines()]


class Lugas:
    """Has a home and a working folder of its own."""

    def __init__(self, folder, monkeypatch, capsys):
        self.folder, self.home = folder, folder / "home"
        self._monkeypatch, self._capsys = monkeypatch, capsys
        monkeypatch.chdir(folder)
        monkeypatch.setenv("LUGAS_HOME", str(self.home))

    def __call__(self, *words, stdin=b""):
        source = self.write(".stdin", stdin)
        with source.open("rb") as stream:
            self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
            status = main([str(word) for word in words])
        return Result(status, *self._capsys.readouterr())

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
