"""The check against the oldest supported browsers, and the ways in which they differ, acted out in Chromium."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.browser.group import PHONE, assert_accessible, connected, log, press
from tests.browser.test_play_by_post import begin_the_groups_turn
from tests.services.programs import ROOT, require

TOO_NEW = {
    "colour.css": "a { color: light-dark(red, blue); }",
    "variable.css": ":root { --ink: light-dark(red, blue); }",
    "nested.css": "a { & b { color: red; } }",
    "nested_media.css": "a { @media (hover: none) { color: red; } }",
    "property.css": "textarea { field-sizing: content; }",
    "css/stream.css": "a { height: 100dvh; }",
    "method.js": "document.body.checkVisibility();",
    "static.js": "Object.groupBy([], String);",
    "syntax.js": "/[a--b]/v.test('');",
}
OLD_ENOUGH = {"fine.css": "a:has(b) { height: 100dvh; }", "fine.js": "structuredClone([1].toSorted().at(-1));"}

LACKING = "{{ const real = CSS.supports; CSS.supports = (...test) => !test[0].includes('{}') && real(...test); }}"

# As in Safari, audio starts only during a gesture.
STRICT_AUDIO = """
    window.AudioContext = class extends AudioContext {
        state = "suspended";
        resume() {
            if (window.event?.type === "click") this.state = "running";
            if (this.state !== "running") return new Promise(() => {});
            this.onstatechange?.();
            return Promise.resolve();
        }
    };
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { document.body.dataset.chimed = ""; };
    localStorage.setItem("alerts:sound", "true");
"""

BROKEN_WORDS = """(names) => names.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\\w+/g)].flatMap(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1 ? word : [];
    }))"""


def test_the_check_refuses_what_the_oldest_browsers_lack():
    require("npm", install="npm")
    with TemporaryDirectory(dir=ROOT / ".venv") as folder:  # ESLint reads only below where it runs.
        for name, source in (TOO_NEW | OLD_ENOUGH).items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_text(source)
        check = subprocess.run([ROOT / "scripts/lint", "--browsers", folder], capture_output=True, text=True)

    assert check.returncode == 1
    assert set(re.findall(rf"^{re.escape(folder)}/(\S+)$", check.stdout, re.MULTILINE)) == set(TOO_NEW), check.stderr


def test_an_older_browser_is_told_so_but_not_on_the_stream(new_group, shared_server):
    star = new_group(shared_server, "freeform").seat("Star", PHONE)
    notice = star.get_by_text("This browser is too old")
    expect(notice).to_have_count(0)
    star.add_init_script(LACKING.format(":has"))
    table = star.url

    star.goto(f"{star.locator('body').get_attribute('data-path').rstrip('/')}/stream")
    expect(connected(star).get_by_text("This browser is too old")).to_have_count(0)
    star.goto(table)
    expect(notice).to_contain_text("iOS or Safari 16.4")
    assert_accessible(star)
    press(star, "Carry on anyway")
    expect(notice).to_have_count(0)


def test_writing_rolling_and_the_turn_sound_on_an_iphone(new_group, shared_server):
    group = new_group(shared_server, "roleplaying_is_magic")
    gm, star = group.seat("GM"), group.seat("Star", PHONE)
    star.add_init_script(STRICT_AUDIO + LACKING.format("field-sizing"))
    star.reload()
    press(connected(star), "Tap to switch your turn sound back on")
    expect(star.locator(".wake-sound")).to_have_count(0)
    begin_the_groups_turn(gm)
    expect(star.locator("body[data-chimed]")).to_be_attached()

    press(star, re.compile("^Log"))
    box = star.get_by_role("textbox", name="Message")
    box.evaluate("() => document.styleSheets[0].insertRule('textarea { field-sizing: fixed !important }')")
    one_line = box.bounding_box()["height"]
    box.fill("一\n二\n三")
    assert box.bounding_box()["height"] > one_line
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(box).to_have_value("一\n二\n三")
    box.press("Enter")
    expect(log(gm)).to_contain_text("三")
    assert box.bounding_box()["height"] == one_line

    star.get_by_role("link", name="Read as a thread").click()
    expect(star.locator(".thread")).to_be_attached()
    box.tap()
    star.get_by_label("Dice tray").tap()
    star.evaluate("document.activeElement.blur()")  # Safari gives a pressed button no focus.
    expect(star.get_by_role("button", name="Add a d20")).to_be_visible()


def test_large_text_breaks_no_track_name(new_group, shared_server):
    star = new_group(shared_server, "roleplaying_is_magic").seat("Star", PHONE)
    names = star.locator(".track > :first-child:visible")

    # A browser enlarges either the root size, or the text alone.
    for larger in (":root { font-size: 200% }", ".track { font-size: 1.1rem !important }"):
        star.evaluate("(rule) => document.styleSheets[0].insertRule(rule)", larger)
        for tab in ("party", "play"):
            star.locator(f".tabs [data-tab={tab}]").click()
            expect(names.first).to_be_visible()
            assert names.evaluate_all(BROKEN_WORDS) == []
            assert star.locator(".track:visible").evaluate_all("all => all.every(t => t.scrollWidth <= t.clientWidth)")
        star.evaluate("document.styleSheets[0].deleteRule(0)")
