"""Dark lines on a transparent ground would vanish on a dark page, so they are put on paper."""

from PIL import Image, ImageStat

PAPER = (244, 239, 226)
SAMPLE_SIDE = 256
DARK = 96  # the mean brightness of what is drawn, out of 255
SPARSE = 0.6  # the share of its own outline that a drawing fills


def readable(picture: Image.Image) -> Image.Image:
    if picture.mode != "RGBA" or not _is_line_art(picture):
        return picture
    paper = Image.new("RGB", picture.size, PAPER)
    paper.paste(picture, mask=picture)
    return paper


def _is_line_art(picture: Image.Image) -> bool:
    """A painting with clear edges fills its outline, however dark it is."""
    sample = picture.convert("RGBa").resize((SAMPLE_SIDE, SAMPLE_SIDE), Image.Resampling.BOX)
    red, green, blue, drawn = ImageStat.Stat(sample).sum
    if 255 * (0.3 * red + 0.59 * green + 0.11 * blue) >= DARK * drawn:
        return False
    alpha = sample.getchannel(3)
    outline = max(_spanned(alpha), _spanned(alpha.transpose(Image.Transpose.TRANSPOSE)))
    return drawn < SPARSE * 255 * outline


def _spanned(alpha: Image.Image) -> int:
    """How many pixels lie between the first and the last that are drawn in each row."""
    spans = (alpha.crop((0, row, alpha.width, row + 1)).getbbox() for row in range(alpha.height))
    return sum(span[2] - span[0] for span in spans if span)
