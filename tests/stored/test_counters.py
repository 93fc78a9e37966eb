"""The first release kept counters as rows of their own, and Fallout kept more as tracks with numbered keys."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rules.engine import Change, View, Viewer, WoundTrack
from rules.engine.table import patched
from rules.library.npcs import NpcTemplate
from tests.rules.sandbox import Sandbox
from vtt.archive.exporting import export_campaign
from vtt.archive.importing import import_campaign
from vtt.lobby.founding import found_sample
from vtt.table import snapshots
from vtt.table.log import StoredLog

RADS = {"key": "counter0", "label": "Rads", "current": 40, "maximum": None, "counts_up": False}
OLD = [
    ("counter", {"label": "Rads", "current": 3, "maximum": 5, "secret": False}),
    ("counter", {"label": "Greed", "current": 2, "maximum": None, "secret": True}),
    ("wound_track", RADS),
]


def through_an_archive(campaign, rows):
    export_campaign(campaign, snapshots.load(campaign).seats[0].id, new := BytesIO())
    lines = "\n".join(json.dumps({"entity": entity, "row": row}) for entity, row in rows).encode()
    with ZipFile(new) as source, ZipFile(old := BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name) + (lines if name == "rows.jsonl" else b""))
    return import_campaign(old, None)[0]


def through_the_migrations(campaign, rows):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    apps = MigrationExecutor(connection).migrate([("story", "0002_showing"), ("table", "0003_scene_posted")]).apps
    for entity, row in rows:
        model = apps.get_model("story.Counter" if entity == "counter" else "table.WoundTrack")
        model.objects.create(campaign_id=campaign, **row)
    MigrationExecutor(connection).migrate(latest)
    return campaign


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("upgraded", [through_an_archive, through_the_migrations])
def test_every_counter_keeps_its_name_value_maximum_and_secrecy(upgraded):
    table = snapshots.load(campaign := found_sample("fallout_equestria", "GM", None))
    npc = next(each for each in table.cast if each.npc and not each.hidden)
    rows = [(entity, row | {"id": id, "character": npc.id}) for id, (entity, row) in enumerate(OLD, 1_001)]

    now = snapshots.load(campaign := upgraded(campaign, rows))

    view = View(now, Viewer.at(now, now.players[0]), StoredLog(campaign))
    kept = NpcTemplate.like(now, npc).counters
    assert [(each.label, each.current, each.maximum, each.secret) for each in kept] == [
        ("Rads", 3, 5, False),
        ("Greed", 2, None, True),
        ("Rads", 40, None, True),
    ]
    assert [each.id for each in view.counters(npc)] == [1_001]
    assert now.tracks(npc) == table.tracks(npc)


@pytest.mark.parametrize(("entity", "fields"), OLD)
def test_a_retcon_restores_a_counter_from_an_old_entry(entity, fields):
    removal = Change(entity=entity, id=7, before=fields | {"id": 7, "character": 3}, after=None)
    move = Change(entity=entity, id=7, before={"current": 1}, after={"current": fields["current"]})

    row = patched(move.entity, patched(removal.entity, None, removal.before), move.before)

    public = fields.get("secret") is False
    same = {"label": fields["label"], "maximum": fields["maximum"]}
    assert row == WoundTrack(id=7, character=3, key="", current=1, public=public, **same)


def test_an_old_template_makes_an_npc_with_its_counter():
    table = Sandbox("fallout_equestria", sample=True)

    table.arrange(lambda draft: NpcTemplate(tracks=[RADS]).make(draft, "Ghoul", draft.scene_id, hidden=False))

    assert [(each.label, each.current) for each in table.table.counters(table.character("Ghoul"))] == [("Rads", 40)]
