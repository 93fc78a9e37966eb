"""A picture for a map file that has walls and no image."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw

from rules.maps.sight.entities import Segment

FLOOR, WALL, WINDOW = "#cfc6ad", "#35302a", "#7fb2c9"
SMOOTHING = 2  # It is drawn this many times too large, and reduced.


def floor_plan(size: tuple[int, int], cell: float, segments: Sequence[Segment]) -> bytes:
    """Doors are drawn as walls, so that any of them can be made secret. The page draws those that are known."""
    picture = Image.new("RGB", (size[0] * SMOOTHING, size[1] * SMOOTHING), FLOOR)
    pen, half = ImageDraw.Draw(picture), cell * SMOOTHING * 0.12
    for *ends, kind in segments:
        x, y, to_x, to_y = (int(each) * SMOOTHING for each in ends)
        pen.line((x, y, to_x, to_y), WINDOW if kind == "window" else WALL, round(2 * half))
        for corner in ((x, y), (to_x, to_y)):
            pen.circle(corner, half, WALL)
    file = BytesIO()
    picture.reduce(SMOOTHING).save(file, "PNG", compress_level=1)
    return file.getvalue()
