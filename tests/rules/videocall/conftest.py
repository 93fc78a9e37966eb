import pytest

from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("freeform")
