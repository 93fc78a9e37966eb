"""Scenes, a split party, pages, notes, pictures, conditions and counters."""

from rules.engine import Character, Scene, WoundTrack
from rules.story.marks import Condition
from rules.story.notes import PrivateNote
from rules.story.pages import Page
from rules.story.passages import passages
from rules.story.pictures import Picture
from tests.scenarios import Case
from tests.scenarios.common import common, lurker, pony

IMAGE = {"stem": "0" * 32, "name": "a.png", "width": 8, "height": 8, "sizes": ["small"]}


def newest(table, kind):
    return max((row for row in table.table if isinstance(row, kind)), key=lambda row: row.id)


def prepared(table):
    table.do("GM", "add_scene", title=table.secret("The cellar", "The loft"), read_aloud=table.secret("Drip", "Creak"))
    return newest(table, Scene)


def split(table):
    """Juniper is away, in a scene that the others must know nothing of."""
    scene = prepared(table)
    table.do("GM", "add_npc", name=table.secret("Rat", "Owl"), scene=scene)
    table.do("GM", "split_party", characters=[pony(table)], scene=scene)
    return scene


def handout(table, **fields):
    table.do("GM", "add_page", kind="handout", title=table.secret("A map", "A will"), text="Come alone", **fields)
    return newest(table, Page)


def page_dialogs(page):
    return [f"story/dialogs/{name}/{page.id}" for name in ("page", "edit_page", "readers")]


def note(table):
    table.do("Juniper", "add_note", title=table.secret("Trust Star", "Fear Star"))
    return newest(table, PrivateNote)


def marks_of(character):
    return [f"story/dialogs/marks/{character.id}"]


@common("split_party")
def into_a_prepared_scene(table):
    return Case("GM", characters=[pony(table)], scene=prepared(table), insiders=["Juniper"])


@common("split_party")
def meanwhile_an_hour_earlier(table):
    title = table.secret("The mill", "The well")
    return Case("GM", characters=[pony(table)], title=title, meanwhile=True, hours=1, insiders=["Juniper"])


@common("meanwhile")
def turn_to_the_others(table):
    scene = split(table)
    dialogs = [f"story/dialogs/gm/meanwhile/{scene.id}"]
    return Case("GM", scene=scene, minutes=table.secret(5, 9), insiders=["Juniper"], dialogs=dialogs)


@common("lift_hold")
def lift_the_hold(table):
    table.do("GM", "meanwhile", scene=split(table))
    table.do("GM", "switch_scene", scene=table.table.campaign.scene)
    return Case("GM", insiders=["Juniper"])


@common("rejoin")
def come_back(table):
    wren, scene = pony(table), split(table)
    table.do("GM", "add_condition", character=wren, label="Soaked", minutes=30)
    table.do("GM", "skip_time", hours=1)
    return Case("GM", scene=scene, insiders=["Juniper"], dialogs=[f"story/dialogs/gm/rejoin/{scene.id}"])


@common("switch_scene")
def gm_looks_in(table):
    return Case("GM", scene=split(table), insiders=["Juniper"])


@common("switch_scene")
def player_with_two_characters(table):
    table.do("GM", "assign_character", character=pony(table, "Star"), player=table.seat("Juniper"))
    return Case("Juniper", scene=split(table), insiders=["Juniper"])


@common("say")
def in_a_scene_apart(table):
    split(table)
    return Case("Juniper", text=table.secret("Hush", "Run"), insiders=["Juniper"])


@common("set_clock")
def next_evening(table):
    return Case("GM", day=9, at="21:40")


@common("move_scene")
def play_it_sooner(table):
    return Case("GM", scene=prepared(table), by=-1)


@common("archive_scene")
def shelve(table):
    return Case("GM", scene=prepared(table))


@common("delete_scene")
def scrapped(table):
    scene = prepared(table)
    table.do("GM", "add_npc", name=table.secret("Shade", "Wisp"), scene=scene)
    return Case("GM", scene=scene, dialogs=["table/dialogs/gm/scenes"])


@common("hide_tool")
def one_of_two_revealed(table):
    scene, kind = table.table.scene_id, next(iter(table.table.system.tool_kinds))
    for name in (table.secret("Dagger", "Pistol"), "Lever"):
        table.do("GM", "add_tool", owner=scene, name=name, kind=kind, hidden=True)
    lever = table.table.tools(scene)[-1]
    dialogs = ["table/dialogs/tools", f"table/dialogs/tool/{lever.id}", f"table/dialogs/new_tool/{scene}"]
    return Case("GM", tool=lever, hidden=False, dialogs=dialogs)


@common("set_opening_time")
def at_dusk(table):
    scene = prepared(table)
    return Case("GM", scene=scene, day=table.secret(2, 3), at="19:00", dialogs=[f"table/dialogs/gm/scene/{scene.id}"])


@common("clear_opening_time")
def whenever(table):
    scene = prepared(table)
    table.do("GM", "set_opening_time", scene=scene, day=2, at="19:00")
    return Case("GM", scene=scene, dialogs=[f"table/dialogs/gm/scene/{scene.id}"])


@common("duplicate_scene")
def copy_the_live_scene(table):
    handout(table, scene=table.table.scene)
    return Case("GM", scene=table.table.scene)


@common("add_page")
def handout_for_later(table):
    fields = {"title": table.secret("A map", "A will"), "scene": table.table.scene}
    return Case("GM", kind="handout", dialogs=["story/dialogs/gm/new_handout"], **fields)


@common("add_page")
def recap(table):
    return Case("Star", kind="journal", title="So far", text="We *ran*.", readers="everyone")


@common("share_page")
def for_one_player(table):
    page, seats = handout(table), [table.seat("Juniper")]
    return Case("GM", page=page, readers="chosen", seats=seats, insiders=["Juniper"], dialogs=page_dialogs(page))


@common("edit_page")
def reword(table):
    page = handout(table)
    return Case("GM", page=page, text=table.secret("At dawn", "At dusk"), dialogs=page_dialogs(page))


@common("delete_page")
def tear_up(table):
    page = handout(table)
    return Case("GM", page=page, dialogs=page_dialogs(page))


@common("add_note")
def jot(table):
    return Case("Juniper", title=table.secret("Trust Star", "Fear Star"), insiders=["Juniper"])


@common("edit_note")
def second_thoughts(table):
    row = note(table)
    dialogs = [f"story/dialogs/note/{row.id}", f"story/dialogs/edit_note/{row.id}"]
    return Case("Juniper", note=row, text=table.secret("Yes", "No"), insiders=["Juniper"], dialogs=dialogs)


@common("delete_note")
def forget(table):
    return Case("Juniper", note=note(table), insiders=["Juniper"])


@common("set_look")
def own_look(table):
    return Case("Juniper", character=pony(table), look="a" * 17, dialogs=[f"story/dialogs/portrait/{pony(table).id}"])


@common("set_look")
def hidden_look(table):
    look = "a" + table.secret("a", "b") * 16
    return Case("GM", character=lurker(table), look=look, dialogs=[f"story/dialogs/portrait/{lurker(table).id}"])


@common("add_picture")
def own_portrait(table):
    return Case("Juniper", owner=pony(table), image=IMAGE, dialogs=[f"story/dialogs/portrait/{pony(table).id}"])


@common("add_picture")
def hidden_portrait(table):
    image = IMAGE | {"stem": table.secret("1", "2") * 32}
    return Case("GM", owner=lurker(table), image=image, dialogs=[f"story/dialogs/portrait/{lurker(table).id}"])


@common("add_picture")
def backdrop_with_a_telling_name(table):
    return Case("GM", owner=table.table.scene, image=IMAGE | {"name": table.secret("trap.png", "feast.png")})


@common("remove_picture")
def from_a_handout(table):
    page = handout(table)
    table.do("GM", "add_picture", owner=page, image=IMAGE)
    return Case("GM", picture=newest(table, Picture), dialogs=page_dialogs(page))


@common("add_condition")
def soaked(table):
    return Case("Juniper", character=pony(table), label="Soaked", minutes=30, dialogs=marks_of(pony(table)))


@common("remove_condition")
def dry_again(table):
    table.do("Juniper", "add_condition", character=pony(table), label="Soaked", minutes=30)
    return Case("Juniper", condition=newest(table, Condition), dialogs=marks_of(pony(table)))


@common("add_counter")
def secret_on_an_extra(table):
    table.do("GM", "add_npc", name="Miller")
    miller, label = newest(table, Character), table.secret("Greed", "Fear")
    return Case("GM", character=miller, label=label, maximum=6, secret=True, dialogs=marks_of(miller))


@common("adjust_track")
def pick_apples(table):
    table.do("Juniper", "add_counter", character=pony(table), label="Apples")
    apples = newest(table, WoundTrack).handle
    return Case("Juniper", character=pony(table), track=apples, by=3, dialogs=marks_of(pony(table)))


@common("remove_counter")
def from_a_hidden_npc(table):
    table.do("GM", "add_counter", character=lurker(table), label=table.secret("Greed", "Fear"))
    return Case("GM", counter=newest(table, WoundTrack))


@common("post_passage")
def the_first_of_two(table):
    table.arrange(lambda draft: draft.update(draft.scene, read_aloud="Drip\n---\n" + table.secret("Creak", "Thud")))
    return Case("GM", passage=passages(table.table.scene)[0].digest)
