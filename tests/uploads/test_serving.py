import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.uploads.pictures import opened, saved
from vtt.uploads import storage


@pytest.fixture
def portrait(gm):
    """Its address, less the size."""
    pony = gm.table.party[0]
    file = SimpleUploadedFile("pony.png", saved(Image.new("RGB", (800, 400))))
    assert gm.client.post(f"{gm.path}pictures/{pony.id}/upload", {"file": file}).status_code == 204
    return f"portraits/{pony.id}"


def test_only_an_address_with_the_version_may_be_kept_and_only_by_the_browser(gm, player, portrait):
    (image,) = storage.images_of(gm.table)
    answer = player.get(f"{portrait}/small?v={image.version}")

    assert opened(answer.content).size == (256, 128)
    assert answer["Cache-Control"] == "private, max-age=31536000, immutable"
    assert player.get(f"{portrait}/small?v=old")["Cache-Control"] == "private, no-cache"


def test_an_unknown_size_and_a_missing_file_are_not_found(gm, player, portrait):
    assert player.get(f"{portrait}/huge").status_code == 404

    storage.remove(gm.campaign, storage.images_of(gm.table)[0].files)

    assert player.get(f"{portrait}/small").status_code == 404
