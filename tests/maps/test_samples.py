from io import BytesIO

import pytest
from PIL import Image

from rules.maps.preparing import uploaded_maps
from tests.uploads.pictures import Visitor
from vtt.lobby.founding import found_sample
from vtt.table import snapshots
from vtt.uploads import storage


@pytest.mark.django_db
@pytest.mark.parametrize("game", ["fallout_equestria", "tails_of_equestria"])
def test_a_samples_map_is_stored_and_served_like_an_upload(game):
    campaign = found_sample(game, "GM", None)
    [map] = uploaded_maps(snapshots.current(campaign))

    assert Image.open(storage.folder(campaign) / map.image.file("full")).size == (map.width, map.height)
    assert Image.open(BytesIO(Visitor(campaign, "GM").get(f"maps/{map.id}/tiles/0/0/1").content)).width == 1_024
    assert Visitor(campaign, "Star").get(f"maps/{map.id}/thumbnail").status_code == 404
