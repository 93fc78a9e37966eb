import pytest

from rules.chat.posts import MOST_EDITS, editable, versions_drawn
from rules.engine import Conflict, Refusal, Telling
from tests.rules.sandbox import Sandbox


@pytest.fixture
def table():
    return Sandbox("roleplaying_is_magic")


@pytest.fixture
def post(table):
    return table.do("Juniper", "say", text="I swing [d20+2] for [[2d6]].", dice=[3, 5, 6])


def read(table, entry, seat="Star"):
    return table.heard(seat, entry)[0]


def test_an_edit_keeps_the_rolls_and_the_earlier_version(table, post):
    edit = table.do("Juniper", "edit_post", entry=post, text="I *hack* [[roll 1]], dealing [[ Roll 2 ]]!")

    said = read(table, post)
    assert editable(said) == "I *hack* [[roll 1]], dealing [[roll 2]]!"
    assert [roll.total for roll in said.rolls] == [5, 11]
    assert [said.as_of(version) for version in said.earlier] == [post.events[0].parts]
    assert edit.faces == ()


@pytest.mark.parametrize(
    "text",
    [
        "I swing [d20+2] for [[2d6]].",
        "[[roll 1]] [[roll 2]] and [d20]",
        "[[roll 1]] [[roll 2]] and [[20]]",
        "[[roll 1]] alone",
        "[[roll 2]] then [[roll 1]]",
        "[[roll 1]] [[roll 1]] [[roll 2]]",
        "`[[roll 1]]` [[roll 2]]",
        "```\n[[roll 1]]\n```\n[[roll 2]]",
        "\\[[roll 1]] [[roll 2]]",
        "https://example.com/[[roll 1]] [[roll 2]]",
    ],
)
def test_an_edit_cannot_reroll_add_drop_swap_or_hide_a_roll(table, post, text):
    with pytest.raises(Refusal, match=r"cannot roll|stay as they fell"):
        table.do("Juniper", "edit_post", entry=post, text=text)


def test_an_edit_cannot_empty_a_post(table, post):
    with pytest.raises(Refusal, match="Delete it instead"):
        table.do("Juniper", "edit_post", entry=post, text="  ")


def test_a_slash_in_an_edit_is_text(table):
    post = table.do("Juniper", "say", text="hello")
    table.do("Juniper", "edit_post", entry=post, text="/r d20")
    assert read(table, post).parts == ("/r d20",)


def test_saving_the_same_text_adds_no_version(table, post):
    table.do("Juniper", "edit_post", entry=post, text=editable(post.events[0]))
    assert read(table, post).earlier == ()


def test_an_edit_from_a_stale_device_is_shown_the_newer_text(table):
    post = table.do("Juniper", "say", text="one")
    table.do("Juniper", "edit_post", entry=post, text="two", was={"text": "one"})
    with pytest.raises(Conflict) as conflict:
        table.do("Juniper", "edit_post", entry=post, text="three", was={"text": "one"})
    assert conflict.value.theirs == {"text": "two"}


def test_edits_have_a_limit(table):
    post = table.do("Juniper", "say", text="first")
    for number in range(MOST_EDITS):
        table.do("Juniper", "edit_post", entry=post, text=f"take {number}")
    with pytest.raises(Refusal, match=f"{MOST_EDITS} times"):
        table.do("Juniper", "edit_post", entry=post, text="again")


@pytest.mark.parametrize("seat", ["GM", "Star"])
def test_only_the_author_edits(table, post, seat):
    with pytest.raises(Refusal, match="Only its author"):
        table.do(seat, "edit_post", entry=post, text="[[roll 1]] [[roll 2]]")


@pytest.mark.parametrize("seat", ["GM", "Juniper"])
def test_deleting_leaves_the_rolls_and_no_words(table, post, seat):
    table.do("Juniper", "edit_post", entry=post, text="I hack [[roll 1]] [[roll 2]]")
    table.do(seat, "delete_post", entry=post)

    said = read(table, post)
    assert (said.rolls, said.deleted_by) == (post.events[0].rolls, seat)
    assert "swing" not in repr(said)
    assert "hack" not in repr(said)


def test_a_deleted_post_cannot_be_edited_back(table, post):
    table.do("GM", "delete_post", entry=post)
    with pytest.raises(Refusal, match="has been deleted"):
        table.do("Juniper", "edit_post", entry=post, text="Back [[roll 1]] [[roll 2]]")


def test_a_player_cannot_delete_another_post(table, post):
    with pytest.raises(Refusal, match="Only its author or the GM"):
        table.do("Star", "delete_post", entry=post)


@pytest.mark.parametrize(("text", "answer"), [("/w Star psst", "no such entry"), ("/w gm psst", "Only its author can")])
def test_the_gm_cannot_delete_a_whisper(table, text, answer):
    whisper = table.do("Juniper", "say", text=text)
    with pytest.raises(Refusal, match=answer):
        table.do("GM", "delete_post", entry=whisper)


def test_a_loose_roll_cannot_be_deleted(table):
    roll = table.do("Juniper", "say", text="/r d20", dice=[1])
    with pytest.raises(Refusal, match="not a post"):
        table.do("Juniper", "delete_post", entry=roll)


def test_a_preview_reads_slash_commands(table):
    [proof] = table.preview("Juniper", "say", text="/w Star /me waves [d6rr<=2]")
    assert (proof.whispered_to, proof.manner, proof.parts[0]) == ("Star", "action", "waves ")


def test_a_preview_names_a_slip_in_a_roll(table):
    with pytest.raises(Refusal, match="must close"):
        table.preview("Juniper", "say", text="[[2d6")


def test_an_earlier_version_holds_no_copy_of_the_rolls(table, post):
    table.do("Juniper", "edit_post", entry=post, text="[[roll 1]] [[roll 2]]")

    assert read(table, post).earlier[0].parts == ("I swing ", None, " for ", None, ".")


@pytest.mark.parametrize(("text", "drawn"), [("short", 3), ("long " * 300, 2), ("[[900d1]]", 0)])
def test_history_draws_only_as_many_versions_as_are_cheap(table, text, drawn):
    post = table.do("Juniper", "say", text=text, dice=[1] * 900 * ("d1" in text))
    for _ in range(3):
        table.do("Juniper", "edit_post", entry=post, text=f"{editable(read(table, post))}!")

    assert versions_drawn(read(table, post)) == drawn


def test_a_version_stored_with_its_rolls_still_opens(table, post):
    said = post.events[0]
    stored = said.model_dump(mode="json")
    stored["earlier"] = [{"parts": stored["parts"], "until": "2027-01-01T00:00:00Z"}]

    telling = Telling.model_validate({"audience": {}, "event": {"type": "said", "version": 1, "data": stored}})

    assert said.as_of(telling.event.earlier[0]) == said.parts


def test_each_part_of_a_message_is_edited_and_deleted_by_itself(table):
    post = table.do("Juniper", "say", text="/w Star psst\n/me nods\n/me nods\n/w Star psst")

    table.do("Juniper", "edit_post", entry=post, part=3, text="hush")
    table.do("GM", "delete_post", entry=post, part=1)

    assert [said.parts for said in table.heard("Star", post)] == [("psst",), ("nods",), (), ("hush",)]
    with pytest.raises(Refusal, match="not a post"):
        table.do("GM", "delete_post", entry=post, part=2)


@pytest.mark.parametrize("line", ["/w gm I pocket the gem", "/gr d20", "/brd20"])
def test_an_edit_does_not_say_a_whisper_aloud(table, line):
    post = table.do("Juniper", "say", text="I nod.")

    with pytest.raises(Refusal, match="as a new message"):
        table.do("Juniper", "edit_post", entry=post, text=f"I nod.\n{line}")


def test_edits_cannot_grow_a_message_past_its_limit(table):
    post = table.do("Juniper", "say", text="/me one\n/me two")
    table.do("Juniper", "edit_post", entry=post, text="a" * 15_000)

    with pytest.raises(Refusal, match="20,000 characters in all"):
        table.do("Juniper", "edit_post", entry=post, part=1, text="b" * 15_000)
