import pytest

from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("tails_of_equestria", sample=True)
