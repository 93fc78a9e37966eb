"""One table's open pages in this process, and what each must be sent to equal a fresh one."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.engine import Command, Decision, Entry, Viewer
from rules.engine.view import touched
from vtt.campaigns.passes import Pass
from vtt.table import snapshots
from vtt.table.snapshots import FURTHEST_BEHIND

from .panels import ROOTS, STREAM_ROOTS, Drawn, Onlooker, Panels, may_open

Frame = dict[str, Any]


@dataclass(eq=False, slots=True)
class Page:
    """What the server knows of one browser tab."""

    holder: Pass
    origin: str
    borrowed: bool = False
    stream: bool = False
    role: str = ""
    seq: int = 0
    dialogs: tuple[str, ...] = ()
    shown: dict[str, Drawn] = field(default_factory=dict)
    previews: dict[str, tuple[Command, Drawn]] = field(default_factory=dict)  # by form


class Room:
    def __init__(self, campaign: int) -> None:
        self.campaign = campaign
        self.pages: set[Page] = set()
        self.panels = Panels(campaign, snapshots.current(campaign))
        self._latest: Sequence[Entry] = ()  # the commits of the last advance, which most pages need next

    @property
    def seq(self) -> int:
        return self.panels.table.seq

    def advance(self, decision: Decision) -> None:
        """Takes a commit made in this process."""
        if decision.entry.id == self.seq + 1:
            self._latest = [decision.entry]
            self.panels.advance(decision.table, touched(decision.steps))
        elif decision.entry.id > self.seq:
            self.catch_up()

    def catch_up(self) -> None:
        """Takes whatever was committed anywhere else."""
        table, seq = self.panels.table, snapshots.latest_seq(self.campaign)
        if 0 < seq - table.seq <= FURTHEST_BEHIND:
            keys: set[Hashable] = set()
            self._latest = self.panels.log.between(table.seq, seq)
            for entry in self._latest:
                steps = table.steps_of(entry)
                keys |= touched(steps) | {(Entry, number) for number in _revised([entry])}
                table = table.after(steps)
            snapshots.keep(self.campaign, table)
            self.panels.advance(table, keys)
        elif seq != table.seq:
            self._latest = ()
            self.panels.advance(snapshots.current(self.campaign), None)

    def onlooker(self, page: Page) -> Onlooker | None:
        viewer = page.holder.viewer_at(self.panels.table)
        if viewer is None or viewer.borrowed != page.borrowed:
            return None
        onlooker = Onlooker(viewer, page.origin, page.holder.seat)
        return onlooker.streaming() if page.stream else onlooker

    def frame(self, page: Page) -> Frame:
        """Brings a page up to date. Empty when nothing that it shows has changed."""
        onlooker = self.onlooker(page)
        if onlooker is None:
            return {"unseated": True}
        if onlooker.viewer.role != page.role:
            return {"reload": True}
        frame = self._log(page, onlooker.viewer)
        dialogs = [path for path in page.dialogs if may_open(path, self.panels.view(onlooker.viewer))]
        shown: dict[str, Drawn] = {}
        if panels := self.panels.changed(
            STREAM_ROOTS if page.stream else [*ROOTS, *dialogs], onlooker, page.shown, shown
        ):
            frame["panels"] = panels
        if page.previews and (previews := self._previews(page, onlooker)):
            frame["previews"] = previews
        page.shown, page.seq = shown, self.seq
        return frame and frame | {"seq": self.seq}

    def _previews(self, page: Page, onlooker: Onlooker) -> dict[str, str]:
        changed = {}
        for form, (command, old) in page.previews.items():
            if not self.panels.still_holds(old, page.seq, onlooker.viewer):
                new = self.panels.preview(command, onlooker)
                page.previews[form] = command, new
                if new.html != old.html:
                    changed[form] = new.html
        return changed

    def _log(self, page: Page, viewer: Viewer) -> Frame:
        behind = self.seq - page.seq
        if not behind:
            return {}
        if not 0 < behind <= FURTHEST_BEHIND:
            return {"fetch_log": True}
        log = self.panels.log
        fresh = self._latest[-behind:] if behind <= len(self._latest) else log.between(page.seq, self.seq)
        revised = [entry for number in _revised(fresh) if number <= page.seq and (entry := log.entry(number))]
        lists = {
            name: [[entry.id, html] for entry in entries if (html := self.panels.entry(entry, viewer))]
            for name, entries in (("entries", fresh), ("revised", revised))
        }
        return {name: items for name, items in lists.items() if items}


def _revised(entries: Sequence[Entry]) -> list[int]:
    """The older entries that these commits struck out or amended."""
    return sorted({change.id for entry in entries for change in entry.changes if change.entity == Entry.entity})
