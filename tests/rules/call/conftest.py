import pytest

from rules.call import link, safety, spotlight  # noqa: F401
from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("freeform")
