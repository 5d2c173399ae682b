"""A game outlasts the page, whether the browser or the service holds it."""

from playwright.sync_api import expect

from tests.browser.games import BEGINNER, chord_site, mines_of, play

RECIPE = {"preset": "intermediate", "difficulty": "medium"}
TODAY = "new Date().toISOString().slice(0, 10)"


def todays_board(visit):
    return visit.api("/v1/generate", **RECIPE, seed=f"daily/{visit.page.evaluate(TODAY)}")


def test_the_position_flags_and_time_return(timed):
    _, mine, safe = chord_site(timed, play(timed, BEGINNER))
    timed.click(mine, "right")
    timed.click(safe[0])
    timed.page.clock.fast_forward("10:00")
    seen = timed.labels()

    def analyse_and_back():
        timed.link("Analyse").click()
        timed.page.wait_for_url(lambda url: "/analyse#" in url)
        timed.page.go_back()

    for come_back in (timed.page.reload, analyse_and_back, lambda: timed.go("/")):
        come_back()
        timed.says("No guess needed")
        assert timed.labels() == seen
        expect(timed.page.locator("#clock")).to_contain_text("10:")


def test_the_daily_board_is_the_manuals_and_is_held_by_the_service(timed):
    with timed.page.expect_response("**/v1/games*") as created:
        timed.go("/?daily", saying="The daily board")
    address = created.value.headers["location"]
    assert "board" not in timed.api(address)
    board = timed.api("/v1/generate", **RECIPE, seed="daily/2030-03-01")
    assert all(board["grid"][y][x] == clue for (x, y), clue in timed.clues().items())

    # Clicks that outrun a reply are made in order.
    clue, mine, safe = chord_site(timed, board)
    held = timed.hold_next("**/moves*")
    timed.click(mine, "right")
    timed.click(clue)
    assert timed.cells("flag") == [mine]
    timed.wait_for(held.copy)
    held[0].continue_()
    timed.wait_for(lambda: set(safe) <= set(timed.clues()))
    seen = timed.labels()
    timed.page.reload()
    timed.says("The daily board")
    assert (timed.labels(), timed.page.url) == (seen, f"{timed.url}/?daily")
    timed.button("Hint").click()
    timed.says("There is a safe cell")
    game = timed.api(address)
    assert (game["move_count"], game["hints_used"]) == (3, 1)

    timed.page.clock.fast_forward("24:00:00")
    timed.go("/?daily")
    expect(timed.page.locator("#playing")).to_contain_text("2030-03-02")
    assert timed.cells("flag") == []


def test_the_daily_game_catches_up_with_another_tab_and_is_reviewed(visit):
    visit.expected_statuses = {409}
    with visit.page.expect_response("**/v1/games*") as created:
        visit.go("/?daily", saying="The daily board")
    first, second, *_ = sorted(mines_of(todays_board(visit)))
    elsewhere = {"moves": [{"action": "flag", "cell": first}]}
    visit.page.request.post(f"{visit.url}{created.value.headers['location']}/moves", data=elsewhere)
    visit.click(second)
    visit.wait_for(lambda: visit.cells("flag") == [first])
    visit.click(second)
    visit.says("That was a mine")
    expect(visit.button("Undo")).to_have_count(0)
    visit.link("Review").click()
    visit.says("It lost the game")
    assert visit.cells("this move") == [second]
