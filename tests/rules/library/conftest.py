import pytest

from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("tails_of_equestria", sample=True)


@pytest.fixture
def pony(table):
    """Juniper's character."""
    return table.table.party[0]
