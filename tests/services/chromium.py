from contextlib import contextmanager

from tests.services.programs import require

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--in-process-gpu",
    # A test's page is gone before optimised code repays its compiling.
    "--js-flags=--no-opt --no-maglev --min-semi-space-size=16",
    "--no-first-run",
    "--no-proxy-server",
    # Browsers treat 127.0.0.1 as secure, which hides what breaks on a LAN. This name is not, and no other resolves.
    "--host-resolver-rules=MAP paddock.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def launch(browser_type, *more_flags):
    # The shell is the same engine without the browser around it, and opens a page in a fraction of the time.
    program = require(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", install="chromium-headless-shell"
    )
    return browser_type.launch(executable_path=program, args=[*FLAGS, *more_flags])


@contextmanager
def launched_chromium():
    from playwright.sync_api import sync_playwright  # A slow import, which most tests never need.

    with sync_playwright() as playwright, launch(playwright.chromium) as browser:
        yield browser
