from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.engine import Refusal
from rules.maps.masks import Mask, box, spans_in_stroke, stroke, unpacked

POINTS = st.tuples(st.integers(-40, 240), st.integers(-40, 240))
FOG = Mask.filled(203, 197, covered=True)
MIDDLES = [(x, y) for x in range(4, 203, 8) for y in range(4, 197, 8)]


def test_a_box_lifts_what_is_inside_it_from_either_corner():
    mask = FOG.painted(box((96, 80), (16, 40)), covered=False)

    assert [point for point in MIDDLES if not mask.covers(point)] == [
        (x, y) for x, y in MIDDLES if 16 < x < 96 and 40 < y < 80
    ]


@given(POINTS, POINTS, st.integers(8, 60))
def test_a_brush_lifts_its_path_and_nothing_beyond_its_radius(start, end, radius):
    mask = FOG.painted(stroke([start, end], radius), covered=False)
    path = [[a + (b - a) * step / 100 for a, b in zip(start, end, strict=True)] for step in range(101)]

    for point in MIDDLES[::3]:
        away = min(dist(point, each) for each in path)
        assert away < radius + 1 or mask.covers(point)
        assert away > radius - 2 or not mask.covers(point)


def test_the_opening_bounds_all_that_is_lifted():
    mask = FOG.painted([*box((96, 80), (16, 40)), *box((120, 8), (128, 16))], covered=False)

    assert (mask.opening, FOG.opening) == ((16, 8, 128, 80), (0, 0, 208, 200))


def test_what_is_off_the_map_counts_as_covered():
    clear = Mask.filled(80, 80, covered=False)

    assert [clear.covers(point) for point in [(0, 79), (-1, 0), (0, -1), (80, 0)]] == [False, True, True, True]


def test_a_mask_is_stored_exactly():
    mask = FOG.painted(stroke([(10, 10), (150, 90)], 20), covered=False)

    assert unpacked(mask.packed, *mask.size) == mask


@pytest.mark.parametrize("text", ["bm90IGZvZw==", Mask.filled(8_000, 8_000, covered=False).packed[:300]])
def test_stored_fog_that_is_damaged_or_the_wrong_size_is_refused(text):
    with pytest.raises(ValueError, match="The fog"):
        unpacked(text, 10, 10)


@given(st.lists(POINTS, min_size=1, max_size=20), st.integers(8, 1_000))
def test_the_work_of_a_stroke_is_known_before_it_is_painted(points, radius):
    assert len(list(stroke(points, radius))) <= spans_in_stroke(points, radius) + 2 * len(points)


def test_a_stroke_past_the_bound_is_refused(board):
    with pytest.raises(Refusal, match="too long for a brush that wide"):
        board.do("GM", "paint_fog", covered=True, shape="brush", radius=1_000, points=[(9, 9), (9, 150)] * 100)
