"""In a browser: a game's own kind of listing is written, given, and carried to another table in a pack."""

import pytest
from playwright.sync_api import expect

from rules.engine import systems
from tests.browser.conftest import new_group  # noqa: F401
from tests.browser.group import dialog, log, press


@pytest.mark.parametrize("system", [key for key, game in systems().items() if game.library])
def test_a_listing_is_written_given_and_packed(new_group, shared_server, system):  # noqa: F811
    gm = new_group(shared_server, system).seat("GM")
    press(gm, "Library")
    press(gm, f"New {systems()[system].library[-1].label.lower()}")
    dialog(gm).get_by_label("Name", exact=True).fill("Moon fever")
    press(gm, "Add to the library")
    dialog(gm).get_by_role("button", name="Give Moon fever to").click()
    expect(log(gm)).to_contain_text("Moon fever")
    press(gm, "Import or export")
    with gm.expect_download() as download:
        dialog(gm).locator("a[href$='pack.json']").click()
    pack = {"name": "pack.json", "mimeType": "application/json", "buffer": download.value.path().read_bytes()}

    other = new_group(shared_server, system).seat("GM")
    press(other, "Library")
    press(other, "Import or export")
    dialog(other).get_by_label("File to import").set_input_files(pack)
    press(other, "Import 1 new")

    expect(dialog(other)).to_contain_text("1 imported")
