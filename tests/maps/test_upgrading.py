"""The first release hid an NPC under fog by setting `hidden`, and marked its token `emerges`. It hid no tool."""

import json
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rules.engine import Character, Tool, View, Viewer
from rules.maps import map_of
from rules.maps.entities import Token
from rules.systems.roleplaying_is_magic.gear import Quality
from rules.testing import Arrange
from tests.maps.test_tiles import RED, paint
from tests.uploads.pictures import Visitor
from vtt.archive.exporting import export_campaign
from vtt.archive.importing import import_campaign
from vtt.lobby.founding import found_sample
from vtt.maps import models
from vtt.table import snapshots
from vtt.table.log import StoredLog
from vtt.table.pipeline import Request, submit

IN_FOG, IN_THE_OPEN = 100, 900
NPCS = {  # hidden, emerges, x
    "Fogged": (True, True, IN_FOG),
    "Lurker": (True, False, IN_FOG),
    "Voice": (False, True, IN_FOG),
    "Stranded": (True, True, IN_THE_OPEN),
    "Guard": (False, False, IN_THE_OPEN),
}


def arranged(shown):
    gm = Visitor(found_sample("roleplaying_is_magic", "GM", None), "GM")
    gm.upload_map(RED)
    map, emerges = map_of(gm.table), {}
    paint(gm, (0, 0), (400, 400), covered=True)
    for name, (hidden, emerging, x) in NPCS.items():
        gm.do("add_npc", name=name, hidden=hidden)
        emerges[npc := gm.table.cast[-1].id] = emerging
        gm.do("place_tokens", map=map, characters=[npc], x=x, y=100)
    gm.do("show_map", map=map, shown=shown)
    owners = {"Lever": gm.table.scene_id, "Pistol": gm.table.scenes("prepared")[0].id}

    def add_tools(table):
        for name, owner in owners.items():
            table.add(Tool, owner=owner, name=name, kind="item", properties=Quality())

    submit(Request(gm.campaign, Arrange(write=add_tools)))
    return gm, emerges


def through_an_archive(gm, emerges):
    export_campaign(gm.campaign, gm.table.seats[0].id, new := BytesIO())
    with ZipFile(new) as source, ZipFile(old := BytesIO(), "w") as target:
        lines = [json.loads(line) for line in source.read("rows.jsonl").splitlines()]
        for line in lines:
            if line["entity"] == "token":
                line["row"]["emerges"] = emerges[line["row"]["character"]]
            line["row"].pop("hidden" if line["entity"] == "tool" else "revealed_in", None)
        for name in source.namelist():
            target.writestr(name, "\n".join(map(json.dumps, lines)) if name == "rows.jsonl" else source.read(name))
    return import_campaign(old, None)[0]


def through_the_migrations(gm, emerges):
    tokens = [row for row in gm.table if isinstance(row, Token)]
    models.Token.objects.all().delete()
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes("maps")
    old = MigrationExecutor(connection).migrate([("maps", "0001_initial")]).apps.get_model("maps", "Token")
    for token in tokens:
        fields = token.model_dump(include={"id", "map", "character", "x", "y", "size"})
        old.objects.create(campaign_id=gm.campaign, emerges=emerges[token.character], **fields)
    MigrationExecutor(connection).migrate(latest)
    import_module("vtt.table.migrations.0002_hidden_tools").hide_prepared_tools(apps, None)
    return gm.campaign


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("upgraded", [through_an_archive, through_the_migrations])
@pytest.mark.parametrize(("shown", "left_to_the_fog"), [(True, {"Fogged"}), (False, set())])
def test_an_upgrade_shows_players_the_same_npcs_and_hides_prepared_tools(upgraded, shown, left_to_the_fog):
    campaign = upgraded(*arranged(shown))

    table = snapshots.load(campaign)
    view = View(table, Viewer.at(table, table.players[0]), StoredLog(campaign))
    hidden = {row.name for row in table if isinstance(row, Character) and row.hidden}
    assert {each.name for each in view.cast} & set(NPCS) == {"Voice", "Guard"}
    assert hidden & set(NPCS) == {"Fogged", "Lurker", "Stranded"} - left_to_the_fog
    assert {row.name for row in table if isinstance(row, Tool) and row.hidden} & {"Lever", "Pistol"} == {"Pistol"}
