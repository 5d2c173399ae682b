import re
from datetime import UTC, datetime
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

from tests.reference.grid import neighbours

BEGINNER = {"preset": "beginner", "seed": "7", "first_click": "4,4"}
EXPERT = {"preset": "expert", "seed": "42", "first_click": "3,3"}
PROVED = "proved by this step"


def play(visit, setup):
    visit.go(f"/?{urlencode(setup)}", saying="No guess needed")
    return visit.api("/v1/generate", **setup)


def mines_of(board):
    return {tuple(cell) for cell in board["mine_cells"]}


def setup_in_url(visit):
    return dict(parse_qsl(urlsplit(visit.page.url).query))


def take_hint(visit):
    visit.page.keyboard.press("h")
    visit.says("Hint, from")


def chord_site(visit, board):
    """A 1 with a hidden safe cell beside it: the clue, its mine and its hidden safe cells."""
    hidden, mines = set(visit.cells("hidden")), mines_of(board)
    for clue in visit.cells("clue 1"):
        around = hidden & set(neighbours(board["width"], board["height"], clue))
        if around - mines:
            return clue, (around & mines).pop(), sorted(around - mines)
    raise AssertionError("choose another seed")


def test_following_hints_wins_a_game(visit):
    visit.go("/", saying="Open any cell")
    visit.page.get_by_label("Beginner").check()
    visit.field("difficulty").select_option("Hard: many clues at once")
    visit.field("seed").fill("hints")
    visit.cell(2, 3).click()
    visit.says("No guess needed")
    assert setup_in_url(visit)["min_logic"] == "enumeration"
    hints = []
    while "Cleared" not in visit.message.text_content():
        take_hint(visit)
        hints.append(visit.message.text_content())
        assert visit.cells("clue of this step") or "mine count" in hints[-1]
        for cell in visit.cells("mine", PROVED):
            visit.click(cell, "right")
        for cell in visit.cells("safe", PROVED):
            visit.click(cell)
        assert len(hints) < 81
    assert any("several clues" in hint or "mine count" in hint for hint in hints)
    visit.says(f"{len(hints)} hints")
    expect(visit.page.locator("#counter")).to_have_text("0")


def test_a_shared_link_opens_the_same_board_at_the_same_first_click(visit):
    visit.go("/", saying="Open any cell")
    visit.page.get_by_label("Custom").check()
    for name, value in {"width": "12", "height": "7", "mines": "15", "seed": "9007199254740993"}.items():
        visit.field(name).fill(value)
    visit.button("New game").click()
    visit.cell(10, 1).click()
    visit.says("No guess needed")
    seen = visit.labels()
    visit.button("Share").click()
    expect(visit.button("Copied")).to_be_visible()
    visit.page.goto(visit.page.evaluate("navigator.clipboard.readText()"))
    visit.says("No guess needed")
    assert visit.labels() == seen
    board = visit.api("/v1/generate", width=12, height=7, mines=15, seed=9007199254740993, first_click="10,1")
    assert all(board["grid"][y][x] == clue for (x, y), clue in visit.clues().items())
    visit.go(f"/?code={board['code']}", saying="No guess needed")
    assert visit.labels() == seen


def test_the_daily_board_goes_by_the_date_in_utc(browser, service):
    with browser.new_context(timezone_id="America/Los_Angeles") as still_february:
        page = still_february.new_page()
        page.clock.set_fixed_time(datetime(2030, 3, 1, 2, tzinfo=UTC))
        page.goto(f"{service.url}/?daily")
        expect(page).to_have_url(f"{service.url}/?preset=intermediate&seed=daily-2030-03-01&first_click=8,8")


def test_flags_chording_the_counter_and_the_timer(visit):
    clue, mine, safe = chord_site(visit, play(visit, EXPERT))
    visit.click(clue)
    assert not set(safe) & set(visit.clues())
    visit.click(mine, "right")
    expect(visit.page.locator("#counter")).to_have_text("98")
    visit.click(mine)
    assert visit.cells("flag") == [mine]
    visit.click(clue)
    assert set(safe) <= set(visit.clues())
    expect(visit.page.locator("#clock")).not_to_have_text("0:00")


def test_chording_on_a_wrong_flag_loses_and_can_be_undone(visit):
    clue, mine, safe = chord_site(visit, play(visit, EXPERT))
    visit.click(safe[0], "right")
    before = visit.labels()
    visit.click(clue)
    visit.says("That was a mine")
    assert (visit.cells("mine", "opened"), visit.cells("wrong flag")) == ([mine], [safe[0]])
    visit.button("Undo").click()
    assert visit.labels() == before


def test_a_hint_never_trusts_a_wrong_flag(visit):
    board = play(visit, BEGINNER)
    beside_clues = {cell for clue in visit.clues() for cell in neighbours(9, 9, clue)}
    wrong = beside_clues & set(visit.cells("hidden")) - mines_of(board)
    for cell in wrong:
        visit.click(cell, "right")
    while not visit.cells("wrong flag"):
        take_hint(visit)
        assert not set(visit.cells("safe")) & mines_of(board)
        for cell in visit.cells("mine"):
            assert cell in mines_of(board)
            visit.click(cell, "right")
    assert set(visit.cells("wrong flag")) <= wrong
    visit.says("A crossed-out flag is wrong")


def test_the_overlay_shows_the_odds_that_its_curl_line_gives(visit, tmp_path):
    play(visit, EXPERT)
    visit.button("Odds").click()
    visit.says("The odds")
    solution = visit.run_curl("This position", tmp_path)
    assert visit.cells("safe") == [tuple(cell) for cell in solution["safe_cells"]] != []
    odds = {cell: label for cell, label in visit.labels().items() if "%" in label}
    assert len(odds) > 400
    for (x, y), label in odds.items():
        assert abs(int(label.strip("<>").partition("%")[0]) - 100 * solution["probabilities"][y][x]) <= 1


def test_a_board_that_needs_a_guess_says_so_and_hints_at_the_best_one(visit):
    code = visit.page.request.post(f"{visit.url}/v1/boards?first_click=0,2", data="*./../..").json()["code"]
    visit.go(f"/?code={code}", saying="may need a guess")
    visit.button("Hint").click()
    visit.says("Logic has run out")
    assert visit.cells("best move") in ([(0, 0)], [(1, 0)])


def test_the_keyboard_alone_plays(visit):
    visit.go("/?preset=beginner&seed=7", saying="Open any cell")
    keyboard, focused = visit.page.keyboard, visit.page.locator(":focus")
    visit.page.locator("#analyse").focus()
    for key, name in [("Tab", "4,4"), ("End", "8,4"), ("ArrowRight", "8,4"), ("Control+Home", "0,0")]:
        keyboard.press(key)
        expect(focused).to_have_accessible_name(f"({name}) hidden")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        keyboard.press(key)
    expect(focused).to_have_accessible_name("(2,1) clue 0")
    take_hint(visit)
    is_mine = " mine," in focused.get_attribute("aria-label")
    keyboard.press("f" if is_mine else "Space")
    expect(focused).to_have_accessible_name(re.compile(r"\) flag" if is_mine else r"\) clue"))
    expect(visit.page.locator("[role=gridcell][tabindex='0']")).to_have_count(1)
    keyboard.press("Tab")
    expect(focused).to_have_text("Hint")


def test_an_expert_board_is_playable_on_a_phone(phone):
    board = play(phone, EXPERT)
    first, *_, last = sorted(mines_of(board))
    assert phone.cell(*first).bounding_box()["width"] >= 32

    phone.cell(*first).evaluate("cell => cell.scrollIntoView({block: 'center'})")
    finger = phone.page.context.new_cdp_session(phone.page)
    x, y = phone.centre_of(*first)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(phone.page.locator("#counter")).to_have_text("98")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    phone.button("Flag").tap()
    phone.cell(*last).tap()
    assert set(phone.cells("flag")) == {first, last}
    phone.button("Flag").tap()
    safe = max(set(phone.cells("hidden")) - mines_of(board))
    phone.cell(*safe).tap()
    assert safe in phone.clues()

    phone.button("Hint").tap()
    expect(phone.page.locator(".proved").first).to_be_in_viewport(ratio=1)
    expect(phone.message).to_be_in_viewport(ratio=1)


def test_a_hostile_seed_stays_text_on_the_page_and_in_the_shell(visit, tmp_path):
    seed = "<img src=x onerror=alert(1)>'; touch owned; '\"$(touch owned)`touch owned`&preset=evil#%2C{a,b}é"
    board = play(visit, BEGINNER | {"seed": seed})
    expect(visit.field("seed")).to_have_value(seed)
    expect(visit.page.locator("main img")).to_have_count(0)
    assert setup_in_url(visit)["seed"] == seed
    assert visit.run_curl("This board", tmp_path) == board
    assert list(tmp_path.iterdir()) == []


def test_a_late_board_does_not_replace_a_newer_one(visit):
    visit.go("/?preset=expert&seed=late", saying="Open any cell")
    held = visit.hold_next("**/v1/generate*")
    visit.click((0, 0))
    visit.wait_for(lambda: held)
    visit.button("Daily board").click()
    visit.says("No guess needed")
    daily = visit.labels()
    visit.release(held[0])
    assert visit.labels() == daily
    assert setup_in_url(visit)["seed"].startswith("daily-")
