"""What one seat sends costs its own table, and a commit costs only the screens that change. Work is counted."""

import threading
from unittest.mock import patch

import pytest

from benchmarks import campaigns
from rules.engine import Decision, parse
from tests.live.stage import Stage
from vtt.campaigns.credentials import SeatCredential
from vtt.live import panels, scheduler
from vtt.live.messages import Hello
from vtt.live.scheduler import AfterFlush, Scheduler
from vtt.live.threads import TIME_SLICE, WorkerThreads
from vtt.table import pipeline
from vtt.table.log import PAGE_SIZE

LONG_POST = "The river runs on. " * 1_000


class Jobs:
    """A scheduler on a clock that only its jobs move."""

    def __init__(self):
        self.now, self.ran, self.flushes = 100.0, [], []
        self.scheduler = Scheduler(self.flushes.append)

    def monotonic(self):
        return self.now

    thread_time = monotonic

    def add(self, name, table, seat=1, seconds=0.001, key=None, saves=False):
        def job():
            self.now += seconds
            self.ran.append(name)
            return AfterFlush(name, lambda: self.ran.append(f"{name} saved")) if saves else None

        self.scheduler.add(table, seat, job, key)

    def run(self, tasks=1_000):
        for _ in range(tasks):
            if task := self.scheduler.take():
                task.run()
        return self.ran


@pytest.fixture
def jobs():
    with patch.object(scheduler, "time", made := Jobs()):
        yield made


@pytest.mark.parametrize("quiet", [{"table": 2}, {"table": 1, "seat": 2}])
def test_costly_jobs_wait_behind_another_tables_and_another_seats(jobs, quiet):
    for _ in range(30):
        jobs.add("costly", table=1, seconds=0.5)
    jobs.run(1)
    for _ in range(3):
        jobs.add("cheap", **quiet)

    assert jobs.run()[:5] == ["costly", "cheap", "cheap", "cheap", "costly"]


def test_a_job_replaces_a_waiting_one_with_its_key(jobs):
    for name, key in (("old", "form"), ("other", "another form"), ("new", "form")):
        jobs.add(name, table=1, key=key)

    assert jobs.run() == ["new", "other"]


def test_tables_share_a_flush_and_each_waits_for_its_own(jobs):
    for name, table in (("a", 1), ("b", 1), ("c", 2)):
        jobs.add(name, table, saves=True)

    assert [name for name in jobs.run() if name[0] != "c"] == ["a", "a saved", "b", "b saved"]
    assert jobs.flushes == [["a", "c"], ["b"]]


def test_tables_in_heavy_debt_cannot_take_every_thread(jobs):
    for table in range(1, 6):
        jobs.add("costly", table, seconds=0.5)
        jobs.run()
    for table in range(3, 6):
        jobs.add("costly", table, seconds=0.5)

    running = list(iter(jobs.scheduler.take, None))
    jobs.add("cheap", table=9)

    assert (len(running), jobs.run()[-1]) == (scheduler.MOST_HEAVY, "cheap")


def test_another_table_is_served_while_a_job_is_stuck_but_not_its_own():
    queue, served = Scheduler(list), {table: threading.Event() for table in (1, 2)}
    threads, release = WorkerThreads(queue, lambda: None), threading.Event()
    queue.add(1, 1, lambda: release.wait(60) and None)
    for table, event in served.items():
        queue.add(table, 2, event.set)

    for _ in range(3_000):
        threads.wake()
        if served[2].wait(TIME_SLICE):
            break

    assert (served[1].is_set(), served[2].is_set()) == (False, True)
    release.set()
    assert served[1].wait(60)


@pytest.fixture
def stage(staged):
    return Stage("roleplaying_is_magic")


def drawings():
    return patch.object(panels, "draw", wraps=panels.draw)


def test_chat_draws_no_panel_however_many_are_on_screen(stage):
    campaigns.fill_seats(stage.campaign, 12)
    with patch.object(panels, "SPARE_ENTRIES", 10):
        stage.open_pages()
        with drawings() as drawn:
            for _ in range(3):
                stage.send("GM", "say", {"text": "Hello"})

    assert drawn.call_count == 0


def test_the_cache_drops_what_no_page_shows_and_pages_stay_right(stage):
    with patch.object(panels, "SPARE_ENTRIES", 0):
        stage.open_pages()
        cache = stage.worker._rooms[stage.campaign].panels
        render_key = stage.browsers["GM"].page.render_key
        for number in range(500):
            cache.drawn(f"table/dialogs/sheet/{stage.table.party[0].id}/{number}", render_key)
        before = len(cache.cache)
        stage.send("GM", "edit_character", {"character": stage.table.party[0], "name": "Renamed"})

    assert len(cache.cache) <= before - 500
    for browser in stage.browsers.values():
        assert browser.shown == stage.fresh(browser, stage.fresh_panels()).shown


def test_only_the_last_of_a_forms_waiting_previews_is_drawn(stage):
    stage.open_pages()
    for number in range(30):
        stage.queue("Star", "say", {"text": f"Draft {number}"}, "form", "preview")

    (frame,) = stage.work()

    assert "Draft 29" in frame["reply"]["html"]


def test_previews_are_redrawn_after_the_command_that_outdated_them_is_answered(stage):
    stage.open_pages()
    for number in range(3):
        stage.queue("GM", "say", {"text": f"/w Juniper psst {number}"}, f"form-{number}", "preview")
    stage.work()
    stage.queue("Juniper", "rename_seat", {"name": "Comet"}, "key")

    frames = stage.work()

    assert "reply" in frames[-4]
    assert [list(frame["previews"]) for frame in frames[-3:]] == [["form-0"], ["form-1"], ["form-2"]]


def test_a_catch_up_and_a_page_of_the_log_are_bounded_by_size(stage, settings):
    stage.open_pages()
    away, page = stage.table.seq, stage.browsers["Star"].page
    posts = [stage.do("GM", "say", text=LONG_POST).id for _ in range(PAGE_SIZE // len(LONG_POST) + 5)]

    stage.worker.receive(page, Hello(type="hello", seq=away, role="player", build=settings.BUILD))
    (frame,) = stage.work()
    entries, full = stage.log.page(page.render_key.viewer, stage.table.seq + 1)

    assert (frame["fetch_log"], "entries" in frame) == (True, False)
    assert full
    assert [entry.id for entry in entries] == posts[-len(entries) :] != posts


def test_a_command_that_loses_a_race_is_decided_only_once_more_however_busy_the_table(transactional_db):
    stage, decide, talkers = Stage("freeform"), pipeline.decide, []

    def say(text):
        return pipeline.Request(
            stage.campaign,
            parse("freeform", "say", {"text": text}),
            SeatCredential(stage.campaign, stage.seat("GM").id, 0),
        )

    def slowly(table, command, context):
        if command.text == "slow":
            talkers.append(threading.Thread(target=pipeline.submit, args=(say("quick"),)))
            talkers[-1].start()
            talkers[-1].join(60 if len(talkers) == 1 else 0.3)
        return decide(table, command, context)

    with patch.object(pipeline, "decide", slowly):
        first = pipeline.attempt(say("slow"))
        pipeline.save_together([first])
        outcome = pipeline.conclude(first)
        for talker in talkers:
            talker.join()

    assert (isinstance(outcome, Decision), len(talkers), stage.table.seq) == (True, 2, outcome.entry.id + 1)
