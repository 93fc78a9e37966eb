from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from tests.archive.travel import exported
from tests.live.stage import Stage
from vtt.archive import exporting


def test_play_goes_on_during_an_export_and_is_not_in_it(transactional_db, monkeypatch):
    stage = Stage("roleplaying_is_magic")
    post = stage.do("Star", "say", text="As it was")
    before, rows_seen = exported(stage), exporting.rows_seen

    def play():
        stage.do("Star", "edit_post", entry=post, text="As it became")
        connection.close()

    def interrupted(*args):
        with ThreadPoolExecutor(1) as elsewhere:
            elsewhere.submit(play).result()
        return rows_seen(*args)

    monkeypatch.setattr(exporting, "rows_seen", interrupted)

    assert exported(stage) == before
    assert stage.table.seq == post.id + 1
