"""A map is decoded whole once, and never for a tile after that."""

import shutil
from io import BytesIO
from unittest.mock import patch
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.maps.test_tiles import RED, addresses, colour, paint
from vtt.archive.deletion import erase
from vtt.archive.exporting import export_campaign
from vtt.maps import tile_cache
from vtt.uploads import slots, storage
from vtt.uploads.receiving import DECODING


def whole_decodings(visitor):
    """While it fetches every tile."""
    with patch.object(Image, "open", wraps=Image.open) as opening:
        assert {visitor.get(address).status_code for address in addresses(visitor)} == {200}
    return sum(not isinstance(call.args[0], BytesIO) for call in opening.call_args_list)


def cached_files(gm):
    return sorted(tile_cache.folder(gm.campaign).iterdir())


def test_no_tile_of_a_new_map_decodes_the_whole_of_it(gm, player):
    gm.upload_map(RED)
    paint(gm, (0, 0), (200, 200), covered=True)

    assert (whole_decodings(player), whole_decodings(gm)) == (0, 0)


@pytest.mark.parametrize("kept", [None, 0, 5_000])
def test_a_map_with_no_cache_or_a_damaged_one_is_cut_once_without_waiting_for_uploads(gm, player, kept):
    gm.upload_map(RED)
    (file,) = cached_files(gm)
    if kept is None:
        shutil.rmtree(file.parent)
    else:
        file.write_bytes(file.read_bytes()[:kept])

    with DECODING.take(), patch.object(slots, "SECONDS_TO_WAIT", 0):
        assert whole_decodings(player) == 1


def test_a_map_shows_when_its_tiles_cannot_be_written(gm, player):
    with patch.object(tile_cache, "_store", side_effect=OSError("No space left on device")):
        assert gm.upload_map(RED).status_code == 204
        assert colour(player.get(addresses(player)[0]), (50, 50)) == (255, 0, 0)


def test_tiles_are_outside_the_quota_and_exports_and_go_with_their_maps(gm):
    shutil.rmtree(storage.folder(gm.campaign), ignore_errors=True)
    for _ in range(4):
        gm.upload_map(RED)
    export_campaign(gm.campaign, gm.table.seats[0].id, archive := BytesIO())

    assert len(cached_files(gm)) == 2  # the map's, and that of the one it replaced
    assert len(list(storage.folder(gm.campaign).iterdir())) == 4
    assert sum(name.startswith("images/") for name in ZipFile(archive).namelist()) == 1
    erase(gm.campaign)
    assert not tile_cache.folder(gm.campaign).exists()
