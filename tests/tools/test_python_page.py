"""The generated reference of the Python API."""

import noguess
from tools.python_page import PAGE, page_text


def test_the_page_is_up_to_date():
    assert PAGE.read_text("utf-8") == page_text(), "Run `make docs`."


def test_it_explains_every_public_name():
    written = page_text()
    public = [*noguess.__all__, "MinesweeperEnv", "copy_seeds"]
    assert [
        name for name in public if f"\n### `{name}`\n" not in written and f"\n- `{name}`: " not in written
    ] == []


def test_it_has_signatures_examples_arguments_and_members():
    written = page_text()
    assert "\n`write_layout(layout, first_click, format)`\n" in written
    assert '\n\n    solution = solve("???/121", mines=2)\n\n' in written
    assert "**Args**\n\n- `layout`: Where the mines are." in written
    assert "#### `Game.won`\n\nWhether every safe cell is open" in written
    assert "Its `code` is `too_hard`." in written
