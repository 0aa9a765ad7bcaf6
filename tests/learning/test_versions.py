import os
import shutil
from pathlib import Path

import pytest

from bot.learning.manifest import FORMAT, MANIFEST, Manifest
from bot.learning.versions import Versions
from nlp.errors import LugasError

# A home as the first release wrote it. Never regenerate it: later releases must read it as it is.
FORMAT_1 = Path(__file__).with_name("format_1")


@pytest.fixture
def versions(lugas):
    return Versions(lugas.home, "split")


def promote(versions, **fields):
    with versions.candidate() as out:
        Manifest("split", **{"base": versions.active(), **fields}).write(out)
        return versions.promote(out)


def test_rollback_retraces_what_served_and_names_are_not_reused(versions, lugas):
    assert versions.roll_back() is None
    assert [promote(versions), promote(versions), versions.roll_back()] == ["v1", "v2", "v1"]
    assert promote(versions) == "v3"
    listed = [(row["name"], row["active"]) for row in lugas("models", "split", "--json").rows]
    assert listed == [("shipped", False), ("v1", False), ("v2", False), ("v3", True)]
    assert [versions.roll_back() for _ in range(3)] == ["v1", "shipped", None]


def test_a_rollback_during_a_run_is_not_undone_by_it(versions):
    promote(versions)
    versions.roll_back()
    with pytest.raises(LugasError, match="rolled back"):
        promote(versions, base="v1")
    assert versions.active() == "shipped"


def test_a_stop_at_any_step_of_a_promotion_leaves_a_whole_model(versions, lugas, monkeypatch):
    served = []
    sync = os.fsync

    def look_then_sync(descriptor):
        served.append(versions.active())
        versions.manifest(served[-1])
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", look_then_sync)
    promote(versions)
    assert served == ["shipped"] * (len(served) - 1) + ["v1"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: Manifest("split", format=FORMAT + 1).write(folder), "Upgrade Lugas"),
        (lambda folder: (folder / MANIFEST).write_text("{"), "damaged"),
        (shutil.rmtree, "missing"),
    ],
)
def test_a_version_that_cannot_be_read_is_refused_and_can_be_left(lugas, versions, damage, message):
    damage(versions.folder(promote(versions)))
    error = lugas("split", stdin="Halo.").error
    assert message in error and "lugas rollback split" in error
    assert message in lugas("models").out
    assert lugas("rollback", "split").status == 0
    assert lugas("split", stdin="Halo.").out == "Halo.\n"


def test_a_model_of_format_1_still_loads_and_keeps_what_it_learnt(lugas):
    text = "Kami menemui Kepsek. Darmawan pagi tadi."
    assert lugas("split", stdin=text).out != text + "\n"
    shutil.copytree(FORMAT_1, lugas.home)
    assert lugas("split", stdin=text).out == text + "\n"
    assert [row["example_count"] for row in lugas("models", "split", "--json").rows] == [0, 10]
