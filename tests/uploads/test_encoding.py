from io import BytesIO

import pytest
from PIL import Image, ImageCms

from rules.engine import Refusal
from tests.uploads.pictures import claiming, opened, saved
from vtt.uploads.encoding import decoded, encoded


def again(content, format="webp", size="full"):
    return encoded(decoded(BytesIO(content), size), format)


@pytest.mark.parametrize("format", ["webp", "jpeg"])
def test_a_phones_photo_comes_out_upright_with_no_metadata(format):
    photo, exif = Image.new("RGB", (80, 40), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 40, 40))
    exif.update({0x0112: 6, 0x010F: "SecretCam"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()

    content = again(
        saved(photo, "JPEG", exif=exif, comment="SecretNote", xmp=b"SecretXmp", icc_profile=profile), format
    )

    picture = opened(content)
    assert picture.size == (40, 80)
    assert picture.getpixel((20, 10)) == pytest.approx((255, 0, 0), abs=8)
    assert b"Secret" not in content
    assert not {"exif", "icc_profile"} & {name for name, value in picture.info.items() if value}


@pytest.mark.parametrize(
    ("mode", "colour", "format"),
    [
        ("L", 128, "PNG"),
        ("I;16", 32_768, "PNG"),
        ("LA", (128, 255), "PNG"),
        ("P", (128, 128, 128), "PNG"),
        ("CMYK", (0, 0, 0, 127), "JPEG"),
        ("RGB", (128, 128, 128), "WEBP"),
    ],
)
def test_every_kind_of_pixel_keeps_its_shade(mode, colour, format):
    picture = opened(again(saved(Image.new(mode, (16, 16), colour), format)))

    assert picture.convert("RGB").getpixel((8, 8)) == pytest.approx((128, 128, 128), abs=4)


def test_a_portrait_keeps_its_transparency():
    assert opened(again(saved(Image.new("RGBA", (16, 16), (9, 9, 9, 0))))).getpixel((8, 8))[3] == 0


@pytest.mark.parametrize(
    ("given", "size", "kept"),
    [((20_000, 100), "full", (8_192, 40)), ((5_000, 5_000), "full", (4_096, 4_096)), ((900, 600), "small", (256, 170))],
)
def test_a_large_image_is_shrunk_to_what_a_phone_can_hold(given, size, kept):
    assert decoded(BytesIO(saved(Image.new("1", given))), size).size == kept


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (claiming(30_000, 30_000), "30,000 × 30,000 pixels. The limit is 100 megapixels"),
        (claiming(300, 300), "damaged or cut short"),
        (saved(Image.effect_noise((200, 200), 50), "JPEG")[:2_000], "damaged or cut short"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG or WebP"),
        (saved(Image.new("RGB", (4, 4)), "GIF"), "not a PNG, JPEG or WebP"),
        (b"", "not a PNG, JPEG or WebP"),
    ],
    ids=["huge", "short png", "short jpeg", "svg", "gif", "empty"],
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(content, words):
    with pytest.raises(Refusal, match=words):
        again(content)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_with_a_tag_of_the_wrong_type_still_comes_out_upright(format):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Camera"})
    text_for_a_width = exif.tobytes().replace(b"\x01\x0f", b"\x01\x00")

    assert opened(again(saved(Image.new("RGB", (80, 40)), format, exif=text_for_a_width))).size == (40, 80)
