"""What is deleted is in no table, file or backup afterwards."""

from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest
from django.apps import apps
from django.db import connection

from rules.chat.posts import DeletePost, EditPost
from rules.story.notes import DeleteNote, PrivateNote
from rules.story.pages import Page
from rules.videocall.safety import Boundary
from tests.live.stage import Stage
from vtt.chat import batches, indexing
from vtt.relay.models import Message, Relay
from vtt.relay.outbox import refill
from vtt.table import erasing, snapshots


@pytest.fixture
def stage(transactional_db):
    yield Stage("tecc")
    snapshots._cache.clear()


def index(stage):
    indexing.catch_up(stage.campaign, stage.table.seq, stage.table.system)


def relay(stage):
    return Relay.objects.create(campaign_id=stage.campaign, webhook="1/a", cursor=stage.table.seq)


def stored(word):
    """The tables that hold it, or else the database's files."""
    with connection.cursor() as cursor:
        rows = {
            name: cursor.execute(f"SELECT * FROM {name}").fetchall() for name in connection.introspection.table_names()
        }
    erasing.checkpoint()
    database = Path(connection.settings_dict["NAME"])
    files = [file.name for file in database.parent.glob(f"{database.name}*") if word.encode() in file.read_bytes()]
    return [name for name in rows if word in repr(rows[name])] or files


def post_with_history(stage, word):
    hook = relay(stage)
    post = stage.do("GM", "say", text=f"First {word} [d6] [Roll 7+ to see {word}] " + "Rain. " * 2_000, dice=[3])
    index(stage)
    stage.do("GM", "edit_post", entry=post, text=f"Then {word} [[roll 1]] [Roll Lore 9+ to guess at the {word}]")
    refill(hook)
    return post


def test_a_deleted_post_is_erased(stage):
    post = post_with_history(stage, "quokka")
    assert len(stored("quokka")) == 5  # the log, its check, the index's two tables and the outbox

    stage.do("GM", "delete_post", entry=post)

    assert stored("quokka") == []
    assert stage.log.entry(post.id).events[0].rolls[0].total == 3


def test_deleting_one_part_leaves_the_others_and_their_checks(stage):
    post = stage.do("GM", "say", text="[Roll 7+ to see the numbat]\n/w Star wombat")
    index(stage)

    stage.do("GM", "delete_post", entry=post, part=1)
    index(stage)

    assert stored("wombat") == []
    assert {"table_prompt", "posts_indexrow"} <= set(stored("numbat"))


def only(stage, kind, word):
    return next(row for row in stage.table if isinstance(row, kind) and word in row.text)


def test_a_deleted_note_page_or_veil_is_erased_and_another_process_catches_up(stage):
    behind = stage.table
    stage.do("Star", "add_note", title="Mine", text="bilby")
    stage.do("Star", "edit_note", note=only(stage, PrivateNote, "bilby"), text="bilby again")
    stage.do("Star", "add_note", title="Kept", text="dingo")
    stage.do("Star", "add_page", kind="journal", title="Diary", text="bilby")
    stage.do("Star", "add_boundary", kind="veil", text="bilby")

    stage.do("Star", "delete_note", note=only(stage, PrivateNote, "bilby"))
    stage.do("Star", "delete_page", page=only(stage, Page, "bilby"))
    stage.do("GM", "remove_boundary", boundary=only(stage, Boundary, "bilby"))

    assert stored("bilby") == []
    for entry in stage.log.between(behind.seq, stage.table.seq):
        behind = behind.after(behind.steps_of(entry))
    assert {row.id: row for row in behind} == {row.id: row for row in snapshots.load(stage.campaign)}


def test_a_batch_read_before_a_deletion_is_not_filed(stage):
    post, rows = stage.do("GM", "say", text="dunnart"), batches.changed_rows

    def delete_meanwhile(*args):
        with patch.object(batches, "changed_rows", rows):
            stage.do("GM", "delete_post", entry=post)
        return rows(*args)

    with patch.object(batches, "changed_rows", delete_meanwhile):
        indexing._file_batch(stage.campaign, 0, stage.table.seq, stage.table.system)

    assert stored("dunnart") == []


def test_an_upgrade_erases_what_the_first_release_kept(stage, monkeypatch):
    for command, flag in ((EditPost, "copies_nothing"), (DeletePost, "erases"), (DeleteNote, "erases")):
        monkeypatch.setattr(command, flag, False)
    stage.do("GM", "delete_post", entry=post_with_history(stage, "potoroo"))
    stage.do("Star", "add_note", title="Mine", text="potoroo")
    stage.do("Star", "delete_note", note=only(stage, PrivateNote, "potoroo"))
    assert {"table_entry", "posts_indexrow", Message._meta.db_table} <= set(stored("potoroo"))

    apps.get_model("posts", "IndexedPost").objects.all().delete()  # which that release did not have
    with connection.schema_editor(atomic=False) as editor:
        import_module("vtt.chat.migrations.0003_erase_deleted_text").erase(apps, editor)
    erasing.checkpoint_soon()

    assert stored("potoroo") == []


def test_an_edit_does_not_copy_the_post_into_its_own_entry(stage):
    post = stage.do("Star", "say", text="Rain. " * 2_000)

    edit = stage.do("Star", "edit_post", entry=post, text="Snow. " * 2_000)

    assert len(stage.log.entry(edit.id).model_dump_json()) < 500
