import pytest
from django.template import engines
from lxml import html

from rules.dice import roll, scripted


def draw(macro, text, faces):
    source = f'{{% from "table/roll.html" import {macro} %}}<p>{{{{ {macro}(roll) }}}}</p>'
    return html.fromstring(engines["jinja2"].from_string(source).render({"roll": roll(text, scripted(faces))}))


def texts(element, css_class):
    return [found.text_content() for found in element.find_class(css_class)]


@pytest.mark.parametrize(
    ("text", "faces", "reading"),
    [
        ("d20+2", [12], "d20 = 14"),
        ("1D20 - 1[tired]", [12], "d20 = 11"),
        ("2d6 + 1", [3, 4], "2d6+1 = 8"),
        ("d6*2", [3], "d6*2 = 6"),
        ("10-d6", [3], "10-d6 = 7"),
        ("d6>=3", [3], "d6>=3 = 1"),
    ],
)
def test_an_inline_roll_reads_as_its_result_and_hides_its_dice(text, faces, reading):
    button, detail = draw("inline_roll", text, faces)

    assert button.text == reading
    assert "hidden" in detail.attrib
    assert texts(detail, "die") == [str(face) for face in faces]


def test_the_card_shows_the_dice_after_each_step():
    steps = draw("roll_detail", "3d4kh2!", [4, 1, 3, 2]).find_class("roll-step")

    assert [(texts(step, "roll-step-name"), texts(step, "die"), texts(step, "dropped")) for step in steps] == [
        (["keep highest 2"], ["4", "1", "3"], ["1"]),
        (["explode on 4"], ["4", "2", "1", "3"], ["1"]),
    ]


def test_a_group_shows_what_it_kept():
    card = draw("roll_detail", "{d8,d6}kh1+2", [3, 5])

    assert " ".join(card.text_content().split()) == "{ 3 , 5 } keep highest 1 → 5 + 2"
    assert texts(card, "dropped") == ["3"]


def test_labels_and_comments_stay_text():
    paragraph = draw("inline_roll", "2d6[<b>hot</b>] # <i>ow</i>", [1, 2])

    assert texts(paragraph, "roll-label") == ["<b>hot</b>", "<i>ow</i>"]
    assert paragraph.xpath("//b | //i") == []
