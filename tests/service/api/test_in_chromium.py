"""The reference page, the manual's `fetch` example and the client, in a real browser."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import QUIET_CHROMIUM
from tests.checkout import CHECKOUT
from tests.programs import require_program
from tests.servers import wait_until

pytestmark = pytest.mark.slow

MANUAL = CHECKOUT / "docs/clients.md"


@pytest.fixture(scope="module")
def browser():
    program = require_program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


def test_the_reference_needs_no_network_sends_only_what_its_form_shows_and_links_back(browser, live):
    """One test, because Swagger UI takes seconds to load."""
    page = browser.new_page()
    troubles = []

    def allow_only_the_service(route):
        if route.request.url.startswith(live.url):
            route.continue_()
        else:
            troubles.append(route.request.url)
            route.abort()

    page.route("**/*", allow_only_the_service)
    page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    page.set_default_timeout(60_000)
    page.goto(f"{live.url}/docs")
    for name, answer in (("solve", '"layouts": "3"'), ("generate", '"no_guess": true')):
        operation = page.locator(f"#operations-{name}-{name}")
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Execute").click()
        expect(operation.locator(".live-responses-table")).to_contain_text(answer, timeout=60_000)

    def query_sent():
        with page.expect_response("**/v1/generate*") as reply:
            operation.get_by_role("button", name="Execute").click()
        assert reply.value.status == 200
        return reply.value.url.partition("?")[2]

    operation.locator("[data-param-name=preset] select").select_option("expert")
    assert query_sent() == "preset=expert&seed=42"
    operation.locator("[data-param-name=seed] input").fill("text")
    first_click = operation.locator("[data-param-name=first_click]")
    for index in range(2):
        first_click.get_by_role("button", name="Add").click()
        expect(first_click.locator("input").nth(index)).to_have_value("1")
    first_click.locator("input").first.fill("0")
    # Swagger UI takes in what was typed only after a pause.
    wait_until(lambda: query_sent() == "preset=expert&seed=text&first_click=0,1")
    assert troubles == []
    page.get_by_role("link", name="Back to the playground").click()
    expect(page).to_have_url(re.compile(re.escape(live.url) + r"/([?#]|$)"))


def test_the_fetch_example_follows_a_job_from_another_origin(browser, live):
    [example] = re.findall(r"```javascript\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    page = browser.new_page(extra_http_headers={"Prefer": "respond-async"})
    page.goto(live.url.replace("127.0.0.1", "localhost") + "/healthz")
    statuses = []
    page.on("response", lambda response: statuses.append(response.status))
    board = page.evaluate(
        f"async () => {{ {example.replace('http://localhost:8000', live.url)} return board; }}"
    )
    assert (board["width"], board["first_click"], statuses[0]) == (30, [3, 3], 202)


CLIENT_IN_A_PAGE = """async ([url, bytes]) => {
  const { Client } = await import(`${url}/static/js/noguess.js`);
  const client = new Client(url, { waitSeconds: 0 });
  const read = await client.readPosition({ board: new File([new Uint8Array(bytes)], "a.png"), mines: 37 });
  const game = await client.createGame({ seed: 1, first_click: [4, 4] });
  const seeds = [];
  for await (const line of (await client.submitBatch({ generate: { seed: "set" }, count: 2 })).results()) {
    seeds.push(line.seed);
  }
  const hung = await client.request({ path: "/v1/stats" }, { timeoutMs: 100 }).catch(({ code }) => code);
  return [read.mines, (await game.resign()).status, seeds, hung];
}"""


def test_the_client_works_from_another_origin(browser, live):
    page = browser.new_page()
    page.goto(live.url.replace("127.0.0.1", "localhost") + "/healthz")
    page.route("**/v1/stats", lambda route: None)
    picture = (MANUAL.parents[1] / "examples/screenshot.png").read_bytes()
    outcome = page.evaluate(CLIENT_IN_A_PAGE, [live.url, list(picture)])
    assert outcome == [37, "resigned", ["set/0", "set/1"], "timed_out"]
