import lxml.html
import pytest

from rules.chat.markdown import MAX_STEPS, parse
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


@pytest.mark.parametrize("indent", ["    ", "\t"])
def test_an_indented_paragraph_keeps_its_roll(indent):
    parts = split_inline(f"I wait.\n\n{indent}Then I *leap* [d6] feet.", scripted([4]))

    html = markdown(parts, lambda roll: f"<i>{roll.total}</i>")

    assert html == "<p>I wait.</p>\n<p>Then I <em>leap</em> <i>4</i> feet.</p>\n"


@pytest.mark.parametrize("unit", ["*a", "[", "[](", "> # a\nb\n", "- a\n", ">", "`a", "<a:b>", "&"])
def test_text_past_the_budget_stops_the_parser_and_is_shown_as_typed(unit):
    typed = unit * (20_000 // len(unit))

    assert parse(typed).steps < 6 * MAX_STEPS
    assert lxml.html.fromstring(markdown(typed)).xpath("string(//p[@class='as-typed'])") == typed


def test_a_long_formatted_post_is_within_the_budget():
    paragraph = "“Well—no,” she said: *slowly*, to the **door**! " + "The river runs on and on. " * 4
    typed = f"## Part\n\n{paragraph}\n\n- [a link](https://example.org/map)\n- two\n\n> {paragraph}\n\n" * 54

    assert (len(typed) > 19_000, parse(typed).problem) == (True, "")
