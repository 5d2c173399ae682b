"""Captures labelled screenshots of real programs: `python -m training.screenshots.capture FOLDER`.

By default it plays seeded games in Tatham's Mines, which needs Debian's `sgt-puzzles`, `xvfb` and `xdotool`.
With `--url`, the address of a running service, it captures our own pages, which needs `chromium`.

Beside each picture it writes a `.txt` label of the same name, with rows of digits, `?`, `F` and `*`. The
label comes from the game or from the page's markup, never from the reader. To measure the reader on the
folder, give it to `python -m benchmarks.separate.screenshots`.
"""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from urllib.parse import urlencode

import click
from PIL import ImageGrab
from playwright.sync_api import Page, sync_playwright

from solver_core.formats.programs import tatham
from training.screenshots.scenes import Game

SIZES = [(9, 9), (16, 16), (30, 16), (13, 10)]
TILE_SIZES = [16, 20, 27, 36]
SECONDS_TO_DRAW = 0.7
MENU_HEIGHT = 25
SCREENS = [(1280, 800, 1), (1920, 1080, 1), (1440, 900, 2), (390, 844, 3)]
"""Width, height and pixel ratio."""


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Runs an X server, and yields its display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def capture_tatham(game: Game, tile: int, display: str, file: Path) -> list[str]:
    """Plays the game with the mouse, in a window at the screen's corner. Returns what it must then show."""
    environment = os.environ | {"DISPLAY": display, "MINES_TILESIZE": str(tile), "NO_AT_BRIDGE": "1"}
    game_id = tatham.write(game.layout, game.clicks[0]).strip()
    with subprocess.Popen(["sgt-mines", game_id], env=environment) as program:
        try:
            time.sleep(2 * SECONDS_TO_DRAW)
            actions = []
            for button, cells in ((1, game.clicks[1:]), (3, game.flags)):
                for x, y in cells:
                    # The board has a border of one and a half tiles.
                    actions += [
                        "mousemove",
                        (x + 2) * tile,
                        MENU_HEIGHT + (y + 2) * tile,
                        "click",
                        "--delay",
                        1,
                        button,
                    ]
            subprocess.run(
                ["xdotool", *map(str, actions), "mousemove", "0", "0"], env=environment, check=True
            )
            time.sleep(SECONDS_TO_DRAW)
            ImageGrab.grab(xdisplay=display).save(file)
        finally:
            program.terminate()
    return game.rows


def capture_page(game: Game, page: Page, url: str, analysed: bool, file: Path) -> list[str]:
    """Shows the game on the page for playing or for analysis. Returns what the page says of its cells."""
    if analysed:
        page.goto(
            f"{url}/analyse#{urlencode({'board': chr(10).join(game.rows), 'mines': game.layout.mines})}"
        )
    else:
        size = {"width": game.layout.width, "height": game.layout.height, "mines": game.layout.mines}
        page.goto(f"{url}/?{urlencode(size | {'seed': 1, 'first_click': '3,3'})}")
    page.wait_for_selector("[role=gridcell].clue-1")
    page.wait_for_timeout(1000 * SECONDS_TO_DRAW)
    page.locator("[role=grid]").first.scroll_into_view_if_needed()
    page.screenshot(path=file)
    classes = page.eval_on_selector_all("[role=gridcell]", "cells => cells.map(cell => [...cell.classList])")
    symbols = {"flag": "F", "mine": "*"} | {f"clue-{number}": str(number) for number in range(9)}
    text = "".join(next((symbols[name] for name in names if name in symbols), "?") for names in classes)
    return [text[start : start + game.layout.width] for start in range(0, len(text), game.layout.width)]


def _label(file: Path, rows: list[str]) -> None:
    file.with_suffix(".txt").write_text("\n".join(rows) + "\n")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--url", help="Capture the pages of the service at this address, and not Tatham's Mines.")
@click.option("--count", default=12)
def main(folder: Path, url: str | None, count: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    random = Random(0)
    if url is None:
        with virtual_screen() as display:
            for number in range(count):
                file, game = folder / f"tatham-{number}.png", Game(*random.choice(SIZES), random)
                _label(file, capture_tatham(game, random.choice(TILE_SIZES), display, file))
        return
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        for number in range(count):
            width, height, ratio = SCREENS[number % len(SCREENS)]
            page = browser.new_page(
                viewport={"width": width, "height": height},
                device_scale_factor=ratio,
                color_scheme="dark" if random.random() < 0.5 else "light",
                reduced_motion="reduce",
            )
            file, game = (
                folder / f"page-{number}.png",
                Game(*random.choice(SIZES if width > height else SIZES[:1]), random),
            )
            _label(file, capture_page(game, page, url, number % 3 == 2, file))
            page.close()


if __name__ == "__main__":
    main()
