"""Copies a game's own maps among the uploads of a new sample campaign."""

from pathlib import Path

from django.contrib.staticfiles import finders

from rules.maps.preparing import uploaded_maps
from vtt.table import snapshots
from vtt.uploads import storage


def store_sample_maps(campaign: int, **_: object) -> None:
    table = snapshots.current(campaign)
    for image in (map.image for map in uploaded_maps(table) if map.image):
        source = finders.find(f"systems/{table.system.key}/{image.name}")
        if source is None:
            raise FileNotFoundError(f"{table.system.name} has no static file for its map {image.name}")
        storage.remove(campaign, image.files)  # A sample that was rolled back may have had this campaign's number.
        storage.write(campaign, {image.file("full"): Path(source).read_bytes()}, table)
