import re
import shutil

from playwright.sync_api import expect

from tests.browser.group import connected, log, say
from tests.services.programs import ROOT


def test_an_open_page_picks_up_a_new_version_and_keeps_its_draft(new_group, server, tmp_path):
    star = new_group(server, "roleplaying_is_magic").seat("Star")
    box, old_build = star.get_by_role("textbox", name="Message"), star.locator("body").get_attribute("data-build")
    for part in ("vtt", "templates", "static"):
        shutil.copytree(ROOT / part, tmp_path / part)
    with (tmp_path / "static/js/table/socket.js").open("a") as script:
        script.write('page.version = "newer";\n')

    server.process.terminate()  # as Docker stops it
    server.process.wait()
    say(star, "Said during the upgrade")
    box.fill("Half a thought")
    server.folder = tmp_path  # Python looks there first.
    server.start()

    expect(star.locator("body[data-version=newer]")).to_be_attached()
    expect(log(connected(star)).get_by_text("Said during the upgrade")).to_have_count(1)
    expect(box).to_have_value("Half a thought")
    assert star.locator("body").get_attribute("data-build") != old_build


def test_what_is_said_while_the_disk_is_full_lands_in_order(new_group, server):
    star = new_group(server, "roleplaying_is_magic").seat("Star")

    with server.disk_full():
        say(star, "Line one")
        expect(star.locator("#connection")).to_contain_text("disk is full")
    say(star, "Line two")

    expect(log(star).get_by_text(re.compile("Line (one|two)"))).to_have_text(["Line one", "Line two"])
    expect(star.locator("#connection")).to_be_hidden()
