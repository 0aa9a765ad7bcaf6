import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.command_line import Lugas

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("LUGAS_CORPUS")
    if not folder:
        pytest.skip("needs the corpora: set LUGAS_CORPUS to their folder")
    return Path(folder).resolve()


@pytest.fixture
def lugas(tmp_path, monkeypatch, capsys):
    return Lugas(tmp_path, monkeypatch, capsys)
