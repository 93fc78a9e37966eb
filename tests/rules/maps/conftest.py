import pytest

from tests.rules.maps.board import Board
from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("roleplaying_is_magic", sample=True)


@pytest.fixture
def board(table):
    return Board(table)
