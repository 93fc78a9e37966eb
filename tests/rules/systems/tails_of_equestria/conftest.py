import pytest

from .playing import Game


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def mossy(game):
    """Body d8, Mind d4, Stout Heart d6, Special Skill (Climbing) d6; light barding and a climbing kit."""
    return game.character("Mossy Stile")


@pytest.fixture
def kite(game):
    """Body d6, Mind d4, Fly d8; a hot meal."""
    return game.character("Kitestring")


@pytest.fixture
def thimble(game):
    """Body d4, Mind d6, Telekinesis d6, Healing Touch d6; ponybalm."""
    return game.character("Thimble")


@pytest.fixture
def goat(game):
    """Every trait d6, and 12 Stamina."""
    return game.npc()
