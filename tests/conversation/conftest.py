import pytest

from tests.conversation.world import ADMIN, World
from tests.runtime.conftest import voice_note  # noqa: F401


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path / "home")
    yield world
    world.db.close()


@pytest.fixture
def sari(world):
    return world.person(111_222_333)


@pytest.fixture
def budi(world):
    return world.person(444_555_666)


@pytest.fixture
def admin(world):
    return world.person(ADMIN)
