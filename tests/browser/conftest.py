import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visit import Visit
from tests.programs import require_program
from tests.servers import Service

PATIENCE_MS = 30_000
# These take a good share of the time that a page needs to load.
COSTLY_FEATURES = [
    "AutofillServerCommunication",
    "InitialWebUI",
    "MediaRouter",
    "OptimizationHints",
    "PaintHolding",
    "ProactivelySwapBrowsingInstance",
    "RenderDocument",
    "SpareRendererForSitePerProcess",
    "Translate",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
]
QUIET_CHROMIUM = [
    f"--disable-features={','.join(COSTLY_FEATURES)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # Emulating one costs more than all the drawing.
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# So much that a hopeless deal goes on until it is cancelled.
ENDLESS_WORK = 10**13


@pytest.fixture(scope="package")
def browser():
    program = require_program("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture(scope="package")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("service"), job_work=ENDLESS_WORK) as running:
        yield running


@pytest.fixture(scope="package")
def desktop(browser):
    """One tab serves most tests: a new one takes longer than they do."""
    options = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
    return browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options).new_page()


def watched(page, url):
    """A visit that fails its test on a console error, or on a request to anywhere but the service."""
    visit, faults, screen = Visit(page, url), [], page.viewport_size

    def on_console(message):
        # Chromium logs every reply with an error status, also one that the page handles.
        status = re.match(r"Failed to load resource: .* status of (\d+)", message.text)
        if message.type in ("error", "warning") and not (
            status and int(status[1]) in visit.expected_statuses
        ):
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(visit.url):
            faults.append(f"a request to {request.url}")

    listeners = {
        "console": on_console,
        "request": on_request,
        "pageerror": lambda error: faults.append(error),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    page.set_default_timeout(PATIENCE_MS)
    yield visit
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    page.set_viewport_size(screen)
    page.unroute_all(behavior="ignoreErrors")
    visit.leave()
    assert faults == []


@pytest.fixture
def visit(desktop, service):
    yield from watched(desktop, service.url)


@pytest.fixture
def timed(browser, service):
    """A visit on a clock that the test can wind on. It is 1 March in UTC, but February where the user is."""
    with browser.new_context(timezone_id="America/Los_Angeles", reduced_motion="reduce") as context:
        context.clock.install(time=datetime(2030, 3, 1, 2, tzinfo=UTC))
        yield from watched(context.new_page(), service.url)


@pytest.fixture
def phone(browser, service):
    screen = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    with browser.new_context(reduced_motion="reduce", **screen) as context:
        yield from watched(context.new_page(), service.url)
