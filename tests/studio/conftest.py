import os
import shutil

import pytest

from modwright_drops.sample import copy_sample
from studio_kit import Running

PATIENCE_MS = 20_000


@pytest.fixture
def serve():
    """`serve(mods=…, tables=…, drops=…)` starts a studio that stops with the test."""
    started = []

    def start(**paths):
        started.append(Running(**paths))
        return started[-1]

    yield start
    for running in started:
        running.stop()


@pytest.fixture
def export(tmp_path):
    """A copy of the sample drop files."""
    return copy_sample(tmp_path / "marsh")


@pytest.fixture(scope="module")
def browser():
    """`MODWRIGHT_CHROMIUM`, or the Chromium on PATH.

    One for each file, since the editor's tests cannot run their event loop while Playwright's is running.
    """
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    names = [os.environ.get("MODWRIGHT_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    program = next(filter(None, (shutil.which(name) for name in names if name)), None)
    if not program:
        pytest.skip("needs Chromium on PATH, or its path in MODWRIGHT_CHROMIUM")
    playwright.expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, serve):
    """`visit(running, "/mods?tab=files")` gives a started page with an empty store.

    The test fails if a script throws, the content policy is broken, or anything is asked of another host.
    """
    contexts, faults = [], []

    def open_page(running, path, token=True, **options):
        context = browser.new_context(**{"viewport": {"width": 1440, "height": 900}, **options})
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        ours = (running.origin, "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda request: request.url.startswith(ours) or faults.append(request.url))
        page.on("response", lambda response: response.status < 500 or faults.append(response.url))
        page.on("console", lambda said: _is_fault(said) and faults.append(said.text))
        page.goto(running.origin + path + (f"#token={running.token}" if token else ""))
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def _is_fault(said):
    # The browser logs every refusal as a failed load.
    return said.type == "error" and not said.text.startswith("Failed to load resource")
