import pytest

from tests.rules.systems.tecc.playing import Board


@pytest.fixture
def table():
    return Board()
