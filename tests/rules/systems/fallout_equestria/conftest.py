import pytest

from .playing import Wasteland


@pytest.fixture
def table():
    return Wasteland()
