import pytest

from rules.dice import scripted


def test_scripted_faces_come_in_order_until_they_run_out():
    source = scripted([3, 20])

    assert [source(6), source(20)] == [3, 20]
    with pytest.raises(AssertionError, match="ran out"):
        source(6)


@pytest.mark.parametrize("face", [0, 7])
def test_a_scripted_face_must_fit_its_die(face):
    with pytest.raises(AssertionError, match="does not fit a d6"):
        scripted([face])(6)
