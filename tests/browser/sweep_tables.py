"""Walks through a table's tabs and dialogs, skipping those whose markup holds nothing that a role has not met."""

import re

from django.conf import settings
from django.test import Client

from rules.engine import Viewer
from tests.browser.group import connected
from tests.live.stage import ORIGIN
from vtt.campaigns.links import seat_path
from vtt.live.dialogs import may_open
from vtt.live.panels import ROOTS, RenderKey

# What these hold depends on the character, and they lead to most of a game's other dialogs.
VARIED = ("table/dialogs/sheet", "table/dialogs/gm/act")

# The panels that a scenario can change, with the tab and the element that show each.
PARTS = {
    "table/header": (None, ".top-bar"),
    "table/banners": (None, ".banners"),
    "table/party": ("party", ".party"),
    "table/stage": ("play", "main"),
    "log": ("log", ".journal"),
}

OPEN = """(path) => {
  const opener = document.body.appendChild(document.createElement("button"));
  opener.dataset.show = path;
  opener.click();
  opener.remove();
}"""
FILLED = """(within) => {
  const root = document.querySelector(within);
  const previews = root?.querySelectorAll("form[data-preview] [data-preview-output]");
  return root && [...previews].every((each) => "shown" in each) && !root.querySelector("[hx-trigger=load]:empty");
}"""
UNFOLD = """(within) => {
  for (const part of document.querySelector(within).querySelectorAll("details, [data-step], [data-when]")) {
    if (part.matches("details")) part.open = true;
    else part.hidden = part.disabled = false;
  }
}"""


def template_of(path):
    return re.sub(r"/\d+", "", path)


def seated(campaign, seat):
    """A visitor who holds the seat, and its address."""
    visitor = Client()
    return visitor, visitor.post(seat_path(campaign, seat))["Location"]


def carry_session(page, visitor):
    page.context.clear_cookies()
    if cookie := visitor.cookies.get(settings.SESSION_COOKIE_NAME):
        page.context.add_cookies([{"name": cookie.key, "value": cookie.value, "domain": "paddock.test", "path": "/"}])


def sit(page, campaign, seat):
    visitor, address = seated(campaign, seat)
    carry_session(page, visitor)
    page.goto(address)
    connected(page)


def unfold(page, within):
    """Waits for the odds, and shows every step and folded part at once."""
    page.wait_for_function(FILLED, arg=within)
    page.evaluate(UNFOLD, within)


class TableWalk:
    """`pick` chooses among the tabs, and among the dialogs, that a visit would take."""

    def __init__(self, inspector, pick):
        self.inspector, self.page, self._pick = inspector, inspector.page, pick
        self.opened, self._met = set(), set()

    def visit(self, stage, seat, name, dialogs=()):
        panels, name = stage.fresh_panels(), f"{name}, as {seat.name}"
        render_key = RenderKey(Viewer.at(panels.table, seat), ORIGIN, seat.id)
        entries = panels.log.page(render_key.viewer, panels.table.seq + 1).entries
        markup = {root: panels.whole(root, render_key, {}) for root in ROOTS}
        markup["log"] = "".join(panels.entry(entry, render_key) for entry in entries)
        kinds = {
            "log": [event.slug for entry in entries for event in entry.events],
            "table/stage": [prompt.question.slug for prompt in panels.view(render_key).prompts],
        }
        parts = [part for part in PARTS if self._meets(seat.role, part, markup[part], kinds.get(part, ()))]
        tabs = [PARTS[part] for part in parts]
        if len(parts) == len(PARTS):  # The first visit takes the page whole, for its landmarks and headings.
            tabs = [(tab, "html") for tab in ("play", "party", "log")]
        openers = [*dialogs, *_openers("".join(markup.values()))]
        tabs, paths = self._pick(tabs), self._pick(list(self._new_dialogs(panels, render_key, seat.role, openers)))
        if tabs or paths:
            sit(self.page, stage.campaign, seat)
        for tab, within in tabs:
            if tab == "play":
                unfold(self.page, "main")
            self.inspector.inspect(f"the {tab} tab {name}", within, tab)
        for path in paths:
            self._dialog(path, f"{path} {name}")

    def _meets(self, role, place, html, kinds=()):
        """Whether there is anything new in it."""
        traits = {(role, place, each) for each in (place, *kinds, *re.findall(r'(?:class|data-command)="[^"]*', html))}
        is_new = not traits <= self._met
        self._met |= traits
        return is_new

    def _new_dialogs(self, panels, render_key, role, paths):
        tried = set()
        for path in paths:  # which grows as each dialog shows the way to more
            template = template_of(path)
            known = (role, template, template) in self._met and template not in VARIED
            if path in tried or known or not may_open(path, panels.view(render_key)):
                continue
            tried.add(path)
            html = panels.whole(path, render_key, {})
            paths += _openers(html)
            if "<h2" in html and self._meets(role, template, html):
                yield path

    def _dialog(self, path, name):
        self.page.evaluate(OPEN, path)
        unfold(self.page, "dialog[aria-label]")
        self.inspector.inspect(name, "dialog")
        self.page.locator("dialog .close").dispatch_event("click")
        self.opened.add(template_of(path))


def _openers(html):
    return re.findall(r'data-show="([^"]+)"', html)
