import pytest

from tests.uploads.pictures import Visitor
from vtt.lobby.founding import found_sample


@pytest.fixture
def gm(db):
    return Visitor(found_sample("roleplaying_is_magic", "GM", None), "GM")


@pytest.fixture
def player(gm):
    return Visitor(gm.campaign, "Juniper")
