from playwright.sync_api import expect

DROP_FILE = """([bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def analyse(visit):
    visit.go("/analyse", saying="3 safe cells")


def paste(visit, text):
    visit.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    visit.page.keyboard.press("ControlOrMeta+v")


def test_the_opening_position_shows_every_kind_of_mark(visit, tmp_path):
    analyse(visit)
    assert visit.cells("wrong flag") == [(8, 6)]
    assert visit.cells("forced 50/50") == [(4, 0), (4, 1)]
    assert visit.cells("best move") == [tuple(visit.run_curl("This position", tmp_path)["best_move"]["cell"])]
    assert (visit.cell(5, 0).text_content(), visit.cell(4, 0).text_content()) == ("", "50")


def test_a_pasted_position_is_analysed_and_its_link_reopens_it(visit):
    analyse(visit)
    paste(visit, "```\r\n# 1 # 1 # # #\r\n```\r\n")
    visit.says("Give the total of mines")
    visit.field("mines").fill("2")
    expect(visit.cell(2, 0)).to_have_text("67")
    expect(visit.field("text")).to_have_value("?1?1???")
    seen = visit.labels()
    visit.page.reload()
    expect(visit.cell(2, 0)).to_have_text("67")
    assert visit.labels() == seen


def test_a_dropped_file_brings_its_own_total(visit):
    analyse(visit)
    visit.field("mines").fill("31")
    visit.page.evaluate(DROP_FILE, [list("5x1x3\r\nHH1HH\r\n".encode("utf-16")), "game.mine"])
    expect(visit.field("mines")).to_have_value("3")
    visit.says("2 certain mines")
    assert visit.cells("mine") == [(0, 0), (4, 0)]


def test_a_hostile_file_stays_text_and_loses_nothing(visit):
    visit.expected_statuses = {422}
    analyse(visit)
    clues = visit.clues()
    markup = b"<img src=x onerror=alert(1)>\n<b>1?</b>"
    visit.field("file").set_input_files({"name": "<i>.txt", "mimeType": "text/html", "buffer": markup})
    visit.says("That cannot be used")
    expect(visit.page.locator("main img, main b, main i")).to_have_count(0)
    assert visit.clues() == clues


def test_text_with_a_mistake_is_kept_while_the_total_is_typed(visit):
    visit.expected_statuses = {422}
    analyse(visit)
    visit.field("text").fill("???\n12")
    visit.field("mines").fill("2")
    visit.says("That cannot be used")
    expect(visit.field("text")).to_have_value("???\n12")
    visit.field("text").fill("???\n121")
    visit.says("1 safe cell, 2 certain mines")
    expect(visit.field("mines")).to_have_value("2")


def test_an_ambiguous_symbol_asks_for_a_legend(visit):
    visit.expected_statuses = {422}
    analyse(visit)
    visit.field("text").fill("..\n__")
    visit.says("ambiguous")
    visit.field("legend").fill(".:zero,_:hidden")
    visit.field("legend").press("Enter")
    visit.says("2 safe cells")
    assert visit.cells("safe") == [(0, 1), (1, 1)]


def test_conflicting_clues_are_pointed_out(visit):
    visit.expected_statuses = {422}
    analyse(visit)
    visit.field("text").fill("4???\n???1")
    visit.says("An impossible position")
    assert visit.cells("in conflict") == [(0, 0)]


def test_a_wrong_flag_is_believed_only_when_told_to(visit):
    visit.expected_statuses = {422}
    visit.go("/analyse#mines=2&board=?F?/121", saying="1 wrong flag")
    assert visit.cells("wrong flag") == [(1, 0)]
    visit.page.get_by_label("Trust the flags").check()
    visit.says("An impossible position")


def test_painting_by_mouse_and_keyboard(visit):
    visit.go("/analyse#board=???/???", saying="0 safe cells")
    visit.page.locator("[name=brush][value='1']").check()
    visit.page.mouse.move(*visit.centre_of(0, 1))
    visit.page.mouse.down()
    visit.page.mouse.move(*visit.centre_of(2, 1), steps=4)
    visit.page.mouse.up()
    visit.click((0, 0), "right")
    for key in ("ArrowDown", "ArrowRight", "2"):
        visit.page.keyboard.press(key)
    expect(visit.field("text")).to_have_value("F??\n121")
    visit.says("1 safe cell, 2 certain mines")
    assert visit.cells("safe") == [(1, 0)]


def test_stepping_through_the_reasoning_ends_at_the_result(visit):
    visit.go("/analyse#lesson=mine-count", saying="3 safe cells")
    result = visit.labels()
    visit.button("Show why").click()
    visit.says("Step 1 of")
    assert visit.cells("safe") == []
    told = []
    while (text := visit.message.text_content()).startswith("Step"):
        told.append(text)
        assert visit.cells("proved by this step")
        visit.button("Next").click()
    assert any("from the mine count" in text for text in told)
    assert visit.labels() == result


def test_each_pattern_lesson_shows_its_pattern(visit):
    visit.go("/analyse")
    for pattern, clues, safe, mines in [
        ("1-1", [0, 1], [2], []),
        ("1-2", [2, 3], [1], [4]),
        ("1-2-1", [2, 3, 4], [1, 3, 5], [2, 4]),
        ("1-2-2-1", [2, 3, 4, 5], [1, 2, 5, 6], [3, 4]),
    ]:
        visit.page.locator("#lessons").get_by_text(pattern, exact=True).click()
        visit.says(f"This is a {pattern}")
        assert visit.cells("clue of this step") == [(x, 2) for x in clues]
        assert "-".join(str(visit.clues()[x, 2]) for x in clues) == pattern
        assert visit.cells("safe") == [(x, 1) for x in safe]
        assert visit.cells("mine") == [(x, 1) for x in mines]


def test_the_mine_count_lesson_needs_its_total(visit):
    visit.go("/analyse#lesson=mine-count", saying="3 safe cells")
    assert visit.cells("mine") == [(1, 1)]
    visit.field("mines").fill("")
    visit.says("0 safe cells")


def test_the_fifty_fifty_lesson_is_forced(visit):
    visit.go("/analyse#lesson=50-50", saying="0 safe cells")
    assert visit.cells("50% chance of a mine", "forced 50/50") == [(0, 0), (1, 0)]


def test_the_calculator(visit):
    visit.expected_statuses = {422}
    analyse(visit)
    answer = visit.page.locator("#calculation")
    expect(answer).to_contain_text("Chance of a mine33%")
    for name, value in {"adjacent": "2", "unrevealed": "2", "remaining": "3"}.items():
        visit.field(name).fill(value)
    expect(answer).to_contain_text("Mines elsewhere1")
    expect(answer).to_contain_text("Chance of a mine100%")
    visit.field("remaining").fill("1")
    expect(answer).to_contain_text(
        visit.api("/v1/calculator", adjacent=2, unrevealed=2, remaining=1)["detail"]
    )


def test_a_late_answer_does_not_replace_a_newer_one(visit):
    visit.go("/analyse#mines=2&board=??1??", saying="0 safe cells")
    held = visit.hold_next("**/v1/solve*")
    visit.field("mines").fill("1")
    visit.wait_for(lambda: held)
    visit.field("mines").fill("3")
    visit.says("2 certain mines")
    visit.release(held[0])
    assert (visit.cells("safe"), visit.cells("mine")) == ([], [(0, 0), (4, 0)])
