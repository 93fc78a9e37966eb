import lxml.html
import pytest

from rules.dice import scripted, split_inline
from vtt.templating.markdown import markdown


@pytest.mark.parametrize(
    "typed",
    [
        "<script>alert(1)</script>",
        "[x](javascript:alert(1))",
        "![x](https://tracker.example/pixel.png)",
        '<button class="inline-roll">d20 = 20</button>',
        "<!--panel table/dialogs/gm/invite-->",
    ],
)
def test_typed_markup_stays_text(typed):
    html = markdown(typed)

    assert {each.tag for each in lxml.html.fromstring(html).iter()} <= {"p", "a"}
    assert 'href="javascript' not in html


def test_a_roll_cannot_hide_in_a_link():
    parts = split_inline('[here](https://example.org "[[d6]]")', scripted([4]))

    html = markdown(parts, lambda roll: f"<i>{roll.total}</i>")

    assert [each.text for each in lxml.html.fromstring(html).iter("i")] == ["4"]
