import pytest

from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("freeform", sample=True)


@pytest.fixture
def maren(table):
    """Juniper's: Strength 3, Agility 1, Wits 0."""
    return table.character("Maren")
