import pytest

from bot.store.database import DATABASE_NAME, open_database
from nlp.tasks import Example


def test_reopening_keeps_the_data_and_runs_no_migration_twice(world, sari):
    sari.says("kapan libur")
    db = open_database(world.home)
    names = [row["name"] for row in db["_sqlite_migrations"].rows]
    assert names == sorted(set(names))
    assert (db.journal_mode, db["interactions"].count) == ("wal", 1)
    db.close()


def test_only_the_owner_can_read_the_database(world):
    for suffix in ("", "-wal"):
        assert (world.home / f"{DATABASE_NAME}{suffix}").stat().st_mode & 0o777 == 0o600


def test_importing_twice_adds_nothing_and_the_last_label_wins(world):
    examples = world.store.examples
    rows = [("question", Example("kapan libur", "date")), ("compare", Example("a", "similar", "b"))]
    assert (examples.add_approved(rows), examples.add_approved(rows)) == (2, 0)
    examples.add_approved([("compare", Example("b", "opposite", "a"))])
    assert examples.approved() == [rows[0], ("compare", Example("b", "opposite", "a"))]
    assert examples.approved("question") == rows[:1]
    assert (examples.withdraw_approved(rows[1:]), examples.withdraw_approved(rows[1:])) == (1, 0)
    assert examples.approved() == rows[:1]


def test_an_import_that_fails_adds_nothing(world):
    def rows():
        yield "question", Example("kapan libur", "date")
        raise ValueError

    with pytest.raises(ValueError):
        world.store.examples.add_approved(rows())
    assert world.approved() == []
