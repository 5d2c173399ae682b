"""What holds for every page."""

import pytest
from playwright.sync_api import Error, expect

from tests.browser.visit import Visit

READY = {"/": "#board .cell", "/analyse": "#board .safe", "/review": "#choose", "/status": ".chart"}
PAPER = "getComputedStyle(document.body).backgroundColor"


def test_every_page_has_a_strict_policy_and_fits_a_phone(phone):
    for path, ready in READY.items():
        policy = phone.page.goto(phone.url + path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        expect(phone.page.locator(ready).first).to_be_visible()
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_browser_refuses_to_turn_text_into_markup(desktop, service):
    Visit(desktop, service.url).go("/?preset=beginner")
    with pytest.raises(Error, match="TrustedHTML"):
        desktop.evaluate("document.body.innerHTML = '<b>markup</b>'")


def test_the_theme_follows_the_system_until_it_is_switched(visit):
    visit.go("/?preset=beginner")
    light = visit.page.evaluate(PAPER)
    visit.page.emulate_media(color_scheme="dark")
    assert visit.page.evaluate(PAPER) != light
    visit.page.click("#theme")
    visit.page.reload()
    assert visit.page.evaluate(PAPER) == light
    visit.page.click("#theme")
    visit.page.emulate_media(color_scheme="light")
