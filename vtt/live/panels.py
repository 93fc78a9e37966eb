"""Fragments of the table page, each drawn once per distinct view and kept until a row that it read changes."""

import logging
import re
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db import DatabaseError
from markupsafe import Markup
from pydantic import ValidationError

from rules.dice import DiceError
from rules.engine import Command, Entry, Refusal, Table, View, Viewer
from rules.engine.refusals import explain
from rules.engine.view import Reads
from vtt.table.cards import draw, entry_html, game_context
from vtt.table.log import StoredLog
from vtt.templating import template_names

from .links import Links

logger = logging.getLogger(__name__)

STREAM_ROOTS = ("call/stream",)
ROOTS = ("table/header", "table/banners", "table/party", "table/stage", "table/composer", "table/tabs")
PATH = re.compile(r"([a-z_]+(?:/[a-z_]+)*)((?:/[0-9]{1,18}){0,4})")
NESTED = re.compile(r"<!--panel (\S+)-->")  # users' text is escaped, so only `panel()` can write this
MOST_KEPT = 2_000


class Onlooker(NamedTuple):
    viewer: Viewer
    origin: str
    holder: int  # the seat in the page's address, which the stream view's viewer does not have

    def streaming(self) -> "Onlooker":
        return self._replace(viewer=Viewer(None, "spectator", self.viewer.scene))


@dataclass(frozen=True, slots=True)
class Drawn:
    html: str  # with a marker where each nested panel goes
    nested: tuple[str, ...]
    reads: Reads
    viewer: Viewer


def nest(name: str, *ids: int) -> Markup:
    return Markup("<!--panel {}-->").format("/".join([name, *map(str, ids)]))


def may_open(path: str, view: View) -> bool:
    """Which dialogs a page may ask for. What each then shows is bounded by the view."""
    match = PATH.fullmatch(path)
    if match is None or "/dialogs/" not in path or f"{match[1]}.html" not in template_names():
        return False
    own_game = not path.startswith("systems/") or path.startswith(f"systems/{view.system.key}/")
    return own_game and (view.is_gm or "/dialogs/gm/" not in path)


class Panels:
    def __init__(self, campaign: int, table: Table) -> None:
        self.campaign, self.table, self.log = campaign, table, StoredLog(campaign)
        self._views: dict[Viewer, View] = {}
        self._drawn: dict[Hashable, Drawn] = {}
        self._entries: dict[Hashable, str] = {}
        self._last_advance: tuple[int, set[Hashable] | None] = table.seq, set()

    def advance(self, table: Table, touched: set[Hashable] | None) -> None:
        """With None for what was touched, everything is drawn afresh."""
        self._last_advance = self.table.seq, touched
        self.table, self._views, self._entries = table, {}, {}
        if touched is None or len(self._drawn) > MOST_KEPT:
            self._drawn = {}
            return
        for key in [key for key, drawn in self._drawn.items() if self._outdated(drawn, touched)]:
            del self._drawn[key]

    def _outdated(self, drawn: Drawn, touched: set[Hashable]) -> bool:
        if not drawn.reads.rows.isdisjoint(touched):
            return True
        return bool(drawn.reads.derived) and self.view(drawn.viewer).outdates(drawn.reads, touched)

    def view(self, viewer: Viewer) -> View:
        if viewer not in self._views:
            self._views[viewer] = View(self.table, viewer, self.log)
        return self._views[viewer]

    def drawn(self, path: str, onlooker: Onlooker) -> Drawn:
        viewer = onlooker.viewer
        shared = (path, viewer.role, viewer.scene)
        drawn = self._drawn.get(shared) or self._drawn.get((path, onlooker))
        if drawn is None:
            match = PATH.fullmatch(path)
            assert match, path
            with self.view(viewer).recording() as reads:
                html = self._render(match[1], onlooker, args=tuple(map(int, match[2].split("/")[1:])))
            drawn = Drawn(html, tuple(NESTED.findall(html)), reads, viewer)
            self._drawn[(path, onlooker) if reads.personal else shared] = drawn
        return drawn

    def whole(self, path: str, onlooker: Onlooker, shown: dict[str, Drawn]) -> Markup:
        """A panel with those nested in it. Notes each in `shown`."""
        drawn = shown[path] = self.drawn(path, onlooker)
        html = (
            NESTED.sub(lambda match: self.whole(match[1], onlooker, shown), drawn.html) if drawn.nested else drawn.html
        )
        return Markup(f'<div class="panel" id="{path}">{html}</div>')

    def changed(
        self, paths: Iterable[str], onlooker: Onlooker, had: dict[str, Drawn], shown: dict[str, Drawn]
    ) -> dict[str, str]:
        """The smallest panels that differ from those a page `had`."""
        changes: dict[str, str] = {}
        for path in paths:
            drawn, old = self.drawn(path, onlooker), had.get(path)
            if old is None or old.html != drawn.html:
                changes[path] = self.whole(path, onlooker, shown)
            else:
                shown[path] = drawn
                if drawn.nested:
                    changes |= self.changed(drawn.nested, onlooker, had, shown)
        return changes

    def entry(self, entry: Entry, viewer: Viewer) -> str:
        """Empty for an entry that the viewer may not know of."""
        shared, own = (entry.id, viewer.role), (entry.id, viewer)
        html = self._entries.get(shared, self._entries.get(own))
        if html is None:
            view = self.view(viewer)
            with view.recording() as reads:
                html = entry_html(entry, view)
            self._entries[own if reads.personal else shared] = html
        return html

    def preview(self, command: Command, onlooker: Onlooker) -> Drawn:
        view = self.view(onlooker.viewer)
        name = f"systems/{command.game}/previews/{command.slug}" if command.game else f"table/previews/{command.slug}"
        with view.recording() as reads:
            try:
                known = f"{name}.html" in template_names()
                html = self._render(name, onlooker, command=command, preview=command.preview(view)) if known else ""
            except (Refusal, DiceError, ValidationError) as why:
                html = Markup('<p class="hint">{}</p>').format(
                    explain(why) if isinstance(why, ValidationError) else why
                )
            except DatabaseError:
                raise
            except Exception:
                logger.exception("The preview of %s failed", command.tag)
                html = ""
        return Drawn(html, (), reads, onlooker.viewer)

    def still_holds(self, drawn: Drawn, since: int, viewer: Viewer) -> bool:
        """For what is kept outside this cache, and was right at commit `since`."""
        before, touched = self._last_advance
        if since == self.table.seq:
            return True
        return since == before and touched is not None and drawn.viewer == viewer and not self._outdated(drawn, touched)

    def _render(self, name: str, onlooker: Onlooker, **more: object) -> str:
        view = self.view(onlooker.viewer)
        links = Links(self.campaign, view, onlooker.origin, onlooker.holder)
        return draw(
            name,
            game_context(view.system)
            | {"table": view, "panel": nest, "links": links, "campaign": self.campaign}
            | more,
        )
