"""What holds for every page."""

import pytest
from playwright.sync_api import Error, expect

READY = {"/": "#board .cell", "/analyse": "#board .safe", "/status": ".chart"}
PAPER = "getComputedStyle(document.body).backgroundColor"


def test_every_page_has_a_strict_policy_and_fits_a_phone(phone):
    for path, ready in READY.items():
        policy = phone.go(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        expect(phone.page.locator(ready).first).to_be_visible()
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_browser_refuses_to_turn_text_into_markup(desktop, service):
    desktop.goto(service.url)
    with pytest.raises(Error, match="TrustedHTML"):
        desktop.evaluate("document.body.innerHTML = '<b>markup</b>'")
    desktop.goto("about:blank")


def test_the_theme_follows_the_system_until_it_is_switched(phone):
    phone.go("/")
    light = phone.page.evaluate(PAPER)
    phone.page.emulate_media(color_scheme="dark")
    assert phone.page.evaluate(PAPER) != light
    phone.page.tap("#theme")
    phone.page.reload()
    assert phone.page.evaluate(PAPER) == light
