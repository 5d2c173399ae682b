"""Errors, long jobs and guards, as the pages meet them."""

import re

from playwright.sync_api import expect

from tests.servers import Service, wait_until

BOARD = "/?preset=beginner&seed=7&first_click=4,4"


def test_a_board_that_cannot_be_dealt_says_why(visit):
    visit.expected_statuses = {422}
    query = {"width": 5, "height": 5, "mines": 17, "seed": "1", "first_click": "2,2"}
    visit.go("/?" + "&".join(f"{name}={value}" for name, value in query.items()))
    expect(visit.notices).to_contain_text(visit.api("/v1/generate", **query)["detail"])
    visit.field("mines").fill("3")
    expect(visit.notices).to_be_empty()


def test_a_long_job_is_shown_and_cancel_stops_it(visit):
    with visit.page.expect_response(lambda response: response.status == 202) as accepted:
        visit.go("/?width=30&height=16&mines=200&method=uniform&seed=1&first_click=3,3")
    job = accepted.value.headers["location"]
    expect(visit.notices).to_contain_text("Dealing the board")
    visit.button("Cancel").click()
    expect(visit.notices).to_be_empty()
    wait_until(lambda: visit.api(job)["status"] == "cancelled")


def test_a_job_is_followed_to_its_result(visit):
    visit.page.route(
        "**/v1/generate*",
        lambda route: route.continue_(headers=route.request.headers | {"Prefer": "respond-async"}),
    )
    with visit.page.expect_request(re.compile("/v1/jobs/")):
        visit.go("/?preset=beginner&seed=queued&first_click=4,4", saying="No guess needed")


def test_a_failed_request_can_be_tried_again(visit):
    visit.expected_statuses = {502}
    visit.page.route("**/v1/generate*", lambda route: route.fulfill(status=502, body="<b>no</b>"), times=1)
    visit.go(BOARD)
    expect(visit.notices).to_contain_text("502")
    visit.button("Try again").click()
    visit.says("No guess needed")


def test_a_key_is_asked_for_and_a_rate_limit_is_waited_out(visit, tmp_path):
    visit.expected_statuses = {401, 429}
    with Service(tmp_path, embedded=True, api_keys="open-sesame", rate_limit="2 per 2 seconds") as guarded:
        visit.url = guarded.url
        visit.go(BOARD)
        for prompt, key in [("needs an API key", "wrong"), ("was refused", "open-sesame")]:
            expect(visit.notices).to_contain_text(prompt)
            visit.page.get_by_label("API key").fill(key)
            visit.page.keyboard.press("Enter")
        visit.says("No guess needed")
        expect(visit.page.locator("#curl")).to_contain_text("Bearer $NOGUESS_API_KEY")
        assert "open-sesame" not in visit.page.content()

        def is_limited():
            if "Too many requests" in visit.notices.text_content():
                return True
            with visit.page.expect_response("**/v1/solve*"):
                visit.page.dispatch_event("#hint", "click")
            return False

        visit.wait_for(is_limited)
        expect(visit.notices).to_be_empty()
        visit.says("Hint, from")
