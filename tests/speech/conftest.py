import pytest

from nlp.tasks import TASKS


@pytest.fixture(scope="session")
def listener():
    return TASKS["voice"].load()
