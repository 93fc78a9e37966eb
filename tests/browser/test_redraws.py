"""The page's own script, given what the server pushes, ends with the markup of a fresh page.

The harness shows that for every command with a model of the script. This takes a share, or with `SWEEP` all of them.
"""

import os

from django.conf import settings

from tests.live.conftest import staged  # noqa: F401 - a fixture
from tests.live.stage import Stage
from tests.scenarios import all_scenarios

MOVING_CARDS = ("hide_character", "build_girl")
REDRAW = """async ([root, old, pushes, fresh]) => {
    const { parse } = await import(`${root}js/table/panels.js`);
    const { bus } = await import(`${root}js/table/socket.js`);
    const outline = () => [...document.body.querySelectorAll("*")].map((each) => [
        each.tagName,
        [...each.attributes].filter(({ name }) => name !== "open").map(({ name, value }) => `${name}=${value}`).sort(),
        [...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data).join("").trim(),
        each.children.length,
    ].join(" "));
    document.body.replaceChildren(...fresh.map((html) => parse(html)));
    const wanted = outline();
    document.body.replaceChildren(...old.map((html) => parse(html)));
    for (const panels of pushes) bus.emit("panels", panels);
    const got = outline();
    const place = [...wanted, ""].findIndex((line, place) => line !== (got[place] ?? ""));
    return place < 0 ? null : { wanted: wanted[place], got: got[place] };
}"""


def test_pushes_leave_the_page_as_a_reload_would(staged, shared_server, new_group):  # noqa: F811
    page, root = new_group(shared_server).browser(), settings.STATIC_URL
    page.goto("/")
    page.add_script_tag(url=f"{root}vendor/idiomorph/idiomorph.min.js")
    differences = {}

    for place, scenario in enumerate(all_scenarios()):
        if place % 60 and scenario.command not in MOVING_CARDS and not os.environ.get("SWEEP"):
            continue
        stage = Stage(scenario.game)
        case = scenario.arrange(stage)
        stage.open_pages()
        before = {name: list(stage.browsers[name].panels.values()) for name in ("GM", "Juniper")}
        stage.send(case.seat, scenario.command, case.fields, case.dice)
        for name, old in before.items():
            browser = stage.browsers[name]
            pushes = [frame["panels"] for frame in browser.frames if "panels" in frame]
            if difference := page.evaluate(REDRAW, [root, old, pushes, list(browser.panels.values())]):
                differences[scenario.game, scenario.command, name] = difference

    assert differences == {}
