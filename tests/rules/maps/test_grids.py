from math import dist, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.maps.grids import Grid

POINTS = st.tuples(st.integers(0, 600), st.integers(0, 600))


def test_a_token_rests_in_the_middle_of_a_shifted_square():
    assert Grid(shape="square", cell=50, left=10, top=-5).snapped((61, 44)) == (85, 20)


def test_a_token_two_squares_wide_rests_on_a_corner():
    assert Grid(shape="square", cell=50).snapped((61, 80), 2) == (50, 100)


def test_no_grid_means_no_snapping():
    assert Grid(left=3.5).snapped((61, 80)) == (61, 80)


@given(POINTS)
def test_a_token_rests_in_the_nearest_hex(point):
    centres = [(60 * (column + row / 2), 30 * sqrt(3) * row) for row in range(14) for column in range(-8, 13)]
    rest = Grid(shape="hex_rows", cell=60).snapped(point)

    assert min(dist(rest, centre) for centre in centres) < 1
    assert dist(rest, point) < min(dist(point, centre) for centre in centres) + 1
    assert Grid(shape="hex_columns", cell=60).snapped(point[::-1]) == rest[::-1]


@pytest.mark.parametrize(("scale", "unit", "feet"), [(5, "ft", 25), (1.5, "m", 25), (1, "mi", 26_400)])
def test_distance_is_a_straight_line_in_feet(scale, unit, feet):
    assert Grid(cell=50, scale=scale, unit=unit).feet((0, 0), (150, 200)) == feet
