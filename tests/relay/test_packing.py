from hypothesis import given
from hypothesis import strategies as st

from tests.relay.stand_in import texts_of, within_limits
from vtt.relay.packing import as_content, as_embeds, pieces

runs = st.tuples(st.sampled_from(["a", "word ", "🐴", "魔法\n", "One line.\n\n"]), st.integers(0, 3000))
texts = st.lists(runs, max_size=3).map(lambda each: "".join(run * times for run, times in each).strip())


def letters(strings):
    return "".join("".join(strings).split())


@given(st.lists(texts, max_size=14))
def test_entries_fit_the_limits_whole_and_in_order(entries):
    bodies = as_embeds(entries)

    assert all(map(within_limits, bodies))
    assert letters(text for body in bodies for text in texts_of(body)) == letters(entries)


@given(texts)
def test_content_fits_the_limit_whole(text):
    bodies = as_content(text)

    assert all(map(within_limits, bodies))
    assert letters(body["content"] for body in bodies) == letters(text)


def test_a_cut_prefers_a_paragraph_to_a_word():
    assert list(pieces("one two three\n\nfour five six", 22)) == ["one two three", "four five six"]
