"""Data that an imaginary earlier release stored."""

import json

import pytest
from pydantic import ValidationError

from rules.engine import (
    Change,
    Character,
    Command,
    Entity,
    Entry,
    Event,
    Record,
    Refusal,
    Sheet,
    merge_tags,
    parse,
    upgrade,
)
from rules.library.listing import Listing
from rules.library.packs import Pack
from rules.table.retcon import blocks_retcon
from tests.rules.sandbox import Sandbox


def metres_from_feet(fields):
    if "feet" in fields:
        fields["metres"] = fields.pop("feet") // 3
    return fields


class Reach(Record, upgrade=metres_from_feet):
    metres: int


class Knight(Sheet, stored_as="tests.squire"):
    version = 3

    motto: str
    rank: int
    reach: Reach = Reach(metres=1)


class Lance(Entity, stored_as="test_spear", upgrade=metres_from_feet):
    name: str = ""
    metres: int


class Jousted(Event, stored_as="tests.tilted"):
    pass


class Polish(Command, stored_as="tests.scrub"):
    blocks_retcon = False

    def decide(self, table):
        table.tell(Jousted())


@upgrade("tests.squire", 1)
def cry_becomes_motto(data):
    data["motto"] = data.pop("cry")
    return data


@upgrade("tests.squire", 2)
def ranks_begin(data):
    return data | {"rank": 1}


@upgrade("tests.page", to="tests.squire", to_version=2)
def pages_become_squires(data):
    return {"motto": data["errand"]}


merge_tags("tests.wipe", "tests.dust", to="tests.scrub")


def stored(tag, version=1, **data):
    return {"type": tag, "version": version, "data": data}


def sheet_from(value):
    return Character(id=1, name="Wren", sheet=value).sheet


def entry(**fields):
    return Entry.model_validate({"id": 1, "at": "2027-01-02T20:00:00Z", **fields})


@pytest.mark.parametrize(
    "old",
    [
        stored("tests.squire", cry="Onward"),
        stored("tests.squire", 2, motto="Onward"),
        stored("tests.squire", 3, motto="Onward", rank=1),
        stored("tests.page", errand="Onward"),
        stored("tests.squire", cry="Onward", reach={"feet": 3}),
    ],
)
def test_old_versions_retired_tags_and_nested_records_load_as_the_present_type(old):
    untouched = json.dumps(old)

    assert sheet_from(old) == Knight(motto="Onward", rank=1)
    assert json.dumps(old) == untouched


def test_a_renamed_class_is_written_under_its_old_tag():
    row = Character(id=1, name="Wren", sheet=stored("tests.page", errand="Onward"))

    assert row.model_dump()["sheet"] == stored("tests.squire", 3, motto="Onward", rank=1, reach={"metres": 1})
    assert Knight.slug == "knight"


@pytest.mark.parametrize("data", [{}, [], None, "cry"])
def test_data_that_an_upgrade_cannot_read_is_invalid(data):
    with pytest.raises(ValidationError, match="does not have the fields of its version"):
        sheet_from({"type": "tests.squire", "version": 1, "data": data})


def test_a_tagged_value_inside_another_is_upgraded_in_a_pack_and_a_row():
    listing = {"id": 1, "name": "Guard", "content": stored("npc_template", sheet=stored("tests.squire", cry="Halt"))}
    pack = Pack.model_validate({"format": "paddock-library", "version": 1, "system": "tests", "listings": [listing]})

    assert pack.listings[0].content.sheet == Listing(**listing).content.sheet == Knight(motto="Halt", rank=1)


def test_a_retcon_restores_an_old_before_image():
    table = Sandbox("freeform")
    guard = table.arrange(lambda draft: draft.add(Listing, name="Guard", content=stored("npc_template")))
    action = table.do("GM", "skip_time", minutes=5)
    before = {"content": stored("npc_template", sheet=stored("tests.page", errand="Run"))}
    table.log.entries[action.id] = action.but(changes=(Change(entity="listing", id=guard.id, before=before, after={}),))

    table.do("GM", "retcon", entry=action.id)

    assert table.table.find(Listing, guard).content.sheet == Knight(motto="Run", rank=1)


def test_a_renamed_field_of_a_row_still_blocks_a_retcon_and_is_restored():
    table = Sandbox("freeform")
    lance = table.arrange(lambda draft: draft.add(Lance, metres=3))
    action = table.do("GM", "skip_time", minutes=5)
    old = {"entity": "test_spear", "id": lance.id, "before": {"feet": 6}, "after": {"feet": 9}}
    table.log.entries[action.id] = Entry.model_validate(action.model_dump() | {"changes": [old]})
    table.arrange(lambda draft: draft.update(lance, metres=4))

    with pytest.raises(Refusal, match="has changed the test spear since then"):
        table.do("GM", "retcon", entry=action.id)
    del table.log.entries[table.table.seq]
    table.do("GM", "retcon", entry=action.id)

    assert table.table.find(Lance, lance).metres == 2


@pytest.mark.parametrize("tag", ["tests.scrub", "tests.wipe", "tests.dust"])
def test_an_old_entry_takes_the_retcon_rule_of_the_present_command(tag):
    assert not blocks_retcon(entry(command=tag))


def test_an_entry_of_a_removed_command_blocks_retcons():
    assert blocks_retcon(entry(command="tests.shoe_horse"))


def test_a_page_sends_a_renamed_command_by_its_new_name_alone():
    assert parse("tests", "polish", {}) == Polish()
    with pytest.raises(Refusal, match="no such command"):
        parse("tests", "scrub", {})


def test_an_old_event_loads_as_the_renamed_class():
    assert entry(tellings=[{"audience": {"gm": True}, "event": stored("tests.tilted")}]).events == [Jousted()]


def test_one_version_has_one_upgrade():
    with pytest.raises(TypeError, match="Two upgrades read version 1"):
        upgrade("tests.squire", 1)(dict)
