import pytest

from rules.engine import Refusal, Scene
from rules.story.passages import passages


def write(table, text):
    table.arrange(lambda draft: draft.update(draft.scene, read_aloud=text))
    return passages(table.table.scene)


@pytest.mark.parametrize("rule", ["---", " ----- ", "—-", "\n---\n"])
def test_a_line_of_dashes_starts_another_passage(table, rule):
    assert [each.text for each in write(table, f"One — two\n{rule}\n- three")] == ["One — two", "- three"]


def test_a_posted_passage_is_marked_and_is_posted_again_only_on_purpose(table):
    drip, _ = write(table, "Drip\n---\nCreak")

    table.do("GM", "post_passage", passage=drip.digest)

    assert [each.posted for each in write(table, "Thud\n---\nDrip\n---\nCreak")] == [False, True, False]
    with pytest.raises(Refusal, match="already been posted"):
        table.do("GM", "post_passage", passage=drip.digest)
    assert table.do("GM", "post_passage", passage=drip.digest, again=True).events[0].parts == ("Drip",)


def test_a_copy_of_a_scene_has_posted_nothing(table):
    table.do("GM", "post_passage", passage=write(table, "Drip")[0].digest)

    table.do("GM", "duplicate_scene", scene=table.home)

    assert [each.posted for each in passages(table.newest(Scene))] == [False]


def test_no_line_of_a_passage_is_a_chat_command(table):
    (sign,) = write(table, "/w Star beware\n/r for rabbits")

    (said,) = table.do("GM", "post_passage", passage=sign.digest).events

    assert (said.parts, said.whispered_to) == ((sign.text,), "")
