import pytest

from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("roleplaying_is_magic", sample=True)


@pytest.fixture
def pony(table):
    return table.view("Juniper").mine[0]
