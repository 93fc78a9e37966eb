import pytest

from rules.systems.tecc.checks.targets import band_of, degree_of, degrees


@pytest.mark.parametrize(
    ("degree", "failures", "successes"),
    [
        ("Marginal", [-1], [0, 1]),
        ("Minor", [-2, -3], [2, 3]),
        ("Major", [-4, -5], [4, 5]),
        ("Extreme", [-6, -7], [6, 7]),
        ("Critical", [-8, -9, -40], [8, 9, 40]),
    ],
)
def test_the_ten_degrees(degree, failures, successes):
    assert set(map(degree_of, failures)) == {f"{degree} failure"}
    assert set(map(degree_of, successes)) == {f"{degree} success"}


@pytest.mark.parametrize(
    ("name", "targets", "d10"),
    [
        ("Trivial", [0, 2], 1),
        ("Nearly trivial", [3, 4], 2),
        ("Extremely easy", [5, 6], 3),
        ("Easy", [7, 8], 4),
        ("Average", [9, 10], 5),
        ("Slightly difficult", [11, 12], 6),
        ("Difficult", [13, 15], 7),
        ("Extremely difficult", [16, 17], 8),
        ("Outrageously difficult", [18, 19], 9),
        ("Practically impossible", [20, 99], 10),
    ],
)
def test_the_bands(name, targets, d10):
    assert {(band.name, band.d10) for band in map(band_of, targets)} == {(name, d10)}


def test_a_band_shows_its_span():
    assert (band_of(14).span, band_of(25).span) == ("13–15", "20+")


def test_the_reference_lists_all_ten_degrees():
    margins = [margins.removeprefix("by ") for _, margins in degrees()]

    assert margins == ["0–1", "2–3", "4–5", "6–7", "8+", "1", "2–3", "4–5", "6–7", "8+"]
