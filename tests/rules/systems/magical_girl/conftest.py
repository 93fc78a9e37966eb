import pytest

from .school import School


@pytest.fixture
def school():
    return School()
