import pytest

from tests.rules.library.packs import with_empty_library


@pytest.fixture
def table():
    return with_empty_library("tails_of_equestria")


@pytest.fixture
def pony(table):
    """Juniper's character."""
    return table.table.party[0]
