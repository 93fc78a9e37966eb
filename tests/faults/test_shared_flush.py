from unittest.mock import patch

from django.db import DataError

from tests.live.stage import Stage
from vtt.live.worker import UNSAVABLE
from vtt.table import store


def test_a_command_that_can_never_be_saved_does_not_fail_its_neighbours_in_the_flush(db):
    first, write = Stage("freeform"), store.write
    stages = {"before": first, "bad": Stage("freeform", beside=first), "after": Stage("freeform", beside=first)}
    seq = first.table.seq
    for stage in stages.values():
        stage.open_pages()
    for key, stage in stages.items():
        stage.queue("GM", "say", {"text": key}, key)

    def choosy(cursor, commit):
        if commit[0][1][-1].endswith("bad"):
            raise DataError("integer out of range")
        return write(cursor, commit)

    with patch.object(store, "write", choosy):
        replies = {frame["reply"]["key"]: frame["reply"].get("refusal") for frame in first.work() if "reply" in frame}

    assert replies == {"before": None, "bad": UNSAVABLE, "after": None}
    assert [stage.table.seq - seq for stage in stages.values()] == [1, 0, 1]
