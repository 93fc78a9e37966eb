from hypothesis import given
from hypothesis import strategies as st

from vtt.chat import numbers


@given(st.sets(st.integers(0, 5_000)), st.integers(-1, 6_000), st.integers(0, 5))
def test_bits_behave_as_a_sorted_list(members, limit, count):
    bits, ordered = sum(1 << each for each in members), sorted(members)
    assert list(numbers.ascending(numbers.before(bits, limit))) == [each for each in ordered if each < limit]
    assert numbers.first(numbers.starting(bits, limit), count) == [each for each in ordered if each >= limit][:count]
    assert numbers.last(bits, count) == ordered[::-1][:count][::-1]
