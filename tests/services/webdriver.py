"""Firefox and WebKit, as Debian builds them. Playwright drives only its own builds of these, so Selenium does."""

import os
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.services.programs import free_port, require, wait_until


@contextmanager
def firefox(folder):
    """It resolves `paddock.test`, which unlike 127.0.0.1 is not a secure context."""
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr", "firefox", install="firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.localDomains", "paddock.test")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    driver = require("geckodriver", install="firefox-esr, and get geckodriver from Mozilla or conda-forge")
    service = webdriver.FirefoxService(driver, service_args=["--profile-root", str(folder)])
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit(folder):
    """Safari's engine. It has no headless mode, and stalls if asked for a screenshot."""
    port = free_port()
    driver = require("WebKitWebDriver", install="webkit2gtk-driver")
    screen = [require("xvfb-run", install="xvfb xauth"), "--auto-servernum", "--server-args=-screen 0 1400x1000x24"]
    options = webdriver.WebKitGTKOptions()
    programs = Path("/usr/lib").glob("*/webkit2gtk-*")
    options.binary_location = require("MiniBrowser", install="webkit2gtk-driver", also_in=programs)
    options.add_argument("--automation")
    process = subprocess.Popen(
        [*screen, require("dbus-run-session", install="dbus-daemon"), driver, f"--port={port}"],
        env=os.environ | {"HOME": str(folder), "TMPDIR": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"},
        start_new_session=True,
    )
    try:
        wait_until(lambda: process.poll() is not None or is_connectable(port, "127.0.0.1"))
        connection = RemoteConnection(client_config=ClientConfig(f"http://127.0.0.1:{port}"))
        with webdriver.Remote(connection, options=options) as browser:
            yield browser
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
