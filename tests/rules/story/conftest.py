import pytest

from rules.engine import Effect, Scene, WoundTrack, schedule
from tests.rules.sandbox import Sandbox


class Chime(Effect):
    """Counts the hours that a character lives through."""

    @property
    def label(self):
        return "Chimes"

    def fall_due(self, table, timed):
        table.move_track(timed.character, "hours", 1)
        schedule(table, timed.character, self, after=3600)


class Story(Sandbox):
    def __init__(self):
        super().__init__("roleplaying_is_magic", sample=True)
        self.home = self.table.scene_id
        self.ponies = {seat.name: pony.id for seat in self.table.players for pony in self.view(seat.name).mine}

    def newest(self, kind):
        return max((row for row in self.table if isinstance(row, kind)), key=lambda row: row.id)

    def prepare(self, title="The mill", **fields):
        self.do("GM", "add_scene", title=title, **fields)
        return self.newest(Scene).id

    def split(self, seat="Juniper", **fields):
        self.do("GM", "split_party", characters=[self.ponies[seat]], **fields)
        return self.table.character(self.ponies[seat]).scene

    def count_hours(self):
        def start(table):
            for pony in self.ponies.values():
                table.add(WoundTrack, character=pony, key="hours", label="Hours", current=1)
                schedule(table, pony, Chime(), after=3600)

        self.arrange(start)

    def hours(self, seat):
        return self.table.track(self.ponies[seat], "hours").current - 1

    def rows(self):
        return set(map(repr, self.table))


@pytest.fixture
def table():
    return Story()
