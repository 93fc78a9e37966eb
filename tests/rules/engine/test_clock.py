import pytest

from rules.engine import DAY, HOUR, Effect, Refusal, Scene, clock_face, duration, schedule
from tests.rules.sandbox import Sandbox


class Bell(Effect):
    name: str
    again: int = 0

    @property
    def label(self):
        return self.name

    def fall_due(self, table, timed):
        table.note(f"{self.name} at {table.scene.time // HOUR}")
        if self.again:
            schedule(table, timed.character, self.but(again=self.again - 1), after=2 * HOUR)


@pytest.fixture
def table():
    table = Sandbox("roleplaying_is_magic", sample=True)
    first, second, _ = table.table.party
    table.arrange(lambda draft: draft.update(draft.scene, time=0))
    table.arrange(lambda draft: schedule(draft, first, Bell(name="bell", again=2), after=HOUR))
    table.arrange(lambda draft: schedule(draft, second, Bell(name="horn"), after=4 * HOUR))
    return table


def test_effects_resolve_in_order_each_at_its_own_time(table):
    entry = table.do("GM", "skip_time", days=365)

    assert [event.text for event in entry.events[1:]] == ["bell at 1", "bell at 3", "horn at 4", "bell at 5"]
    assert table.table.scene.time == 365 * DAY


def test_the_gm_first_sees_what_will_fall_due(table):
    assert [(due.label, due.times) for due in table.preview("GM", "skip_time", hours=3).due] == [("bell", 2)]


def test_one_retcon_reverses_a_skip(table):
    before = sorted(table.table, key=lambda row: row.id)

    table.do("GM", "retcon", entry=table.do("GM", "skip_time", hours=4).id)

    assert sorted(table.table, key=lambda row: row.id) == before


def test_the_clock_carries_into_the_next_scene(table):
    table.do("GM", "skip_time", hours=30, minutes=5)

    table.do("GM", "go_live", scene=table.arrange(lambda draft: draft.add(Scene, title="Later")))

    assert clock_face(table.table.scene.time) == "Day 2, 06:05"


def test_a_skip_of_nothing_is_refused(table):
    with pytest.raises(Refusal, match="how long"):
        table.do("GM", "skip_time")


def test_durations_read_as_words():
    assert duration(DAY + 2 * HOUR + 1) == "1 day 2 hours 1 second"
