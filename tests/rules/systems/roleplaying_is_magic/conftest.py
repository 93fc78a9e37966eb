import pytest

from .playing import Game


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def wren(game):
    return game.pony("Wren")


@pytest.fixture
def bramble(game, wren):
    return game.pony("Bramble")
