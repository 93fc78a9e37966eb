"""People at a table, each in a browser of their own, on a host name that browsers do not count as secure."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.services.client import demo_links

LAPTOP, BESIDE_A_CALL, PHONE = (1280, 800), (480, 800), (360, 740)
PASSWORD = "a long walk to the orchard"
# Chromium has many names for a request that was under way when a test stopped the server.
DROPPED_CONNECTION = re.compile("WebSocket connection|Failed to load resource: net::|status of 40[034]")

expect.set_options(timeout=20_000)


class Group:
    def __init__(self, chromium, server, system=None):
        self.chromium, self.server, self.faults, self._contexts = chromium, server, [], []
        self.links = demo_links(server, system) if system else {}

    def browser(self, size=LAPTOP, **options):
        """A new person's page. `page.received` is every socket frame that it got."""
        options = {"color_scheme": "dark", "reduced_motion": "reduce", "has_touch": size == PHONE} | options
        context = self.chromium.new_context(
            viewport={"width": size[0], "height": size[1]}, base_url=self.server.lan_url, **options
        )
        context.set_default_timeout(20_000)
        self._contexts.append(context)
        page = context.new_page()
        page.received = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: page.received.append(frame)))
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    def _note(self, message):
        if message.type == "error" and not DROPPED_CONNECTION.search(message.text):
            self.faults.append(message.text)

    def seat(self, name, size=LAPTOP, **options):
        page = self.browser(size, **options)
        page.goto(self.links.get(name, name))
        page.get_by_role("button", name="Take your seat").click()
        return connected(page)

    def join(self, invitation, name, size=LAPTOP):
        page = self.browser(size)
        page.goto(invitation)
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Join the table").click()
        return connected(page)

    def host(self, name="Hazel"):
        """Follows the link that a first start prints, as far as the home page."""
        page = self.browser()
        page.goto(re.search(r"http://[^/\s]+(/\S+/\S{20,})", self.server.output)[1])
        page.get_by_label("Name").fill(name)
        for box in page.locator("input[type=password]").all():
            box.fill(PASSWORD)
        page.locator("main button.primary").click()
        expect(page.get_by_role("heading", name="Start a campaign")).to_be_visible()
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def connected(page):
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


def press(where, name, **options):
    """Clicks the one button of exactly that name, in the topmost dialog if one is open."""
    if hasattr(where, "goto"):  # One selector, so that it follows a dialog that is opening or closing.
        where = where.locator("body > dialog[open]:last-of-type, body:not(:has(dialog[open]))")
    where.get_by_role("button", name=name, exact=isinstance(name, str), **options).click()


def send(page, name):
    """Presses a dialog's button and waits for the dialog to close, so that the next press does not look inside it."""
    dialogs = page.locator("dialog[open]")
    before = dialogs.count()
    press(page, name)
    expect(dialogs).to_have_count(before - 1)


def dialog(page):
    return page.locator("dialog[open]").last


def log(page):
    return page.locator("#log")


def say(page, text):
    box = page.get_by_role("textbox", name="Message")
    box.fill(text)
    box.press("Enter")


def invitation_of(gm):
    press(gm, "Invite")
    link = gm.get_by_label("Invitation link").input_value()
    press(gm, "Close")
    return link


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
