"""Image files for tests, and a seat that can send them."""

import struct
import zlib
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from rules.engine import parse
from rules.testing import with_ids
from vtt.campaigns.links import seat_path
from vtt.table import snapshots
from vtt.table.pipeline import Request, submit


def saved(picture, format="PNG", **options):
    file = BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def opened(content):
    return Image.open(BytesIO(content))


def claiming(width, height):
    """A tiny PNG whose header gives that size. Decoding it would fail."""
    png = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


class Visitor:
    def __init__(self, campaign, name):
        self.campaign, self.client = campaign, Client()
        self.seat = next(seat for seat in self.table.seats if seat.name == name)
        self.path = self.client.post(seat_path(campaign, self.seat)).url

    @property
    def table(self):
        return snapshots.current(self.campaign)

    def get(self, address=""):
        return self.client.get(self.path + address)

    def do(self, command, **fields):
        return submit(Request(self.campaign, parse(self.table.system.key, command, with_ids(fields))))

    def upload_map(self, content, name="map.png", scene=None, **form):
        address = f"{self.path}maps/upload/{scene or self.table.scene_id}"
        return self.client.post(address, {"file": SimpleUploadedFile(name, content), **form})
