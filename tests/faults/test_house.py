from unittest.mock import patch

from django.db import DataError

from tests.live.stage import Stage
from vtt.live.house import UNSAVABLE, Visit
from vtt.live.messages import Intention
from vtt.table import store


def test_a_command_that_can_never_be_saved_does_not_fail_its_neighbours_in_the_flush(db):
    stage, write = Stage("roleplaying_is_magic"), store.write
    stage.open_pages()
    seq, page = stage.table.seq, stage.browsers["GM"].page
    keys = ("before", "bad", "after")

    def choosy(cursor, campaign, decision, key):
        if key.endswith("bad"):
            raise DataError("integer out of range")
        return write(cursor, campaign, decision, key)

    with patch.object(store, "write", choosy):
        post = stage.house.work(
            [Visit(page, Intention(type="command", key=key, name="say", fields={"text": key})) for key in keys]
        )

    replies = [frame["reply"] for _, frame in post.frames if "reply" in frame]
    assert replies == [{"key": "before"}, {"key": "bad", "refusal": UNSAVABLE}, {"key": "after"}]
    assert stage.table.seq == seq + 2
