import pytest

from tests.archive.travel import table_with_pictures
from tests.live.conftest import staged  # noqa: F401


@pytest.fixture
def stage(staged):  # noqa: F811
    return table_with_pictures("roleplaying_is_magic")
