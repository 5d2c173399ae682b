"""Writes a board as people do: a random mixture of symbols, separators, labels, captions and encodings."""

import json
from operator import gt
from string import ascii_uppercase
from typing import NamedTuple

from solver_core.board import FLAG, HIDDEN, Layout, Position
from solver_core.board.game import opening_position

KEYCAPS = [f"{digit}\ufe0f\u20e3" for digit in range(9)]
NAMES = [f":{name}:" for name in ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")]
DIGITS = list("012345678")
TITLES = ["My game", "Can anybody help?", "# Stuck again", "Saved on 2026-03-01", "Partie d'été"]
TOTALS = [
    "Total mines: {mines}",
    "{width}x{height}/{mines}",
    "{width} {height} {mines}",
    "Mines left: {left}",
]


class Styled(NamedTuple):
    source: object
    style: list[str]
    states_total: bool = False


def random_layout(rng):
    width, height = rng.choice(
        [(rng.randint(2, 5), rng.randint(2, 5)), (rng.randint(3, 14), rng.randint(3, 13))]
    )
    density = rng.choice([0.08, 0.15, 0.3])
    return Layout(width, height, bytes(rng.random() < density for _ in range(width * height)))


def random_shape(rng):
    """A layout with scattered voids, and often with whole rows and runs of them."""
    layout = random_layout(rng)
    share, voids = rng.choice([0.05, 0.3, 0.6]), b""
    for _ in range(layout.height):
        run = min(rng.choice([0, 0, 0, 0, 3, layout.width]), layout.width)
        voids += b"\1" * run + bytes(rng.random() < share for _ in range(layout.width - run))
    if len(set(voids)) < 2:
        return random_shape(rng)
    return Layout(layout.width, layout.height, bytes(map(gt, layout.cells, voids)), voids)


def random_position(rng, layout):
    """As a game leaves it: some clicks with their openings, some right flags, and a hidden cell."""
    cells = bytearray(opening_position(layout, None).cells)
    for _ in range(rng.randint(1, 1 + len(cells) // 6)):
        opened = opening_position(layout, (rng.randrange(layout.width), rng.randrange(layout.height)))
        cells = bytearray(map(min, cells, opened.cells))
    share = rng.choice([0, 0.4])
    cells = bytes(
        FLAG if mine and rng.random() < share else cell
        for cell, mine in zip(cells, layout.cells, strict=True)
    )
    return Position(layout.width, layout.height, cells) if HIDDEN in cells else None


def styled_position(rng, position, mines):
    zero, hidden, flag = rng.choice(
        [
            *(("0", hidden, flag) for hidden in "?H#u" for flag in "F*!x"),
            *((zero, "?", "F") for zero in [".", "-", "_", " ", " ", " "]),
            *(("0", hidden, "F") for hidden in [".", "x", " ", " "]),
            (".", "x", "*"),
            (" ", "#", "x"),
            ("0", "-1", "11"),
            ("0", "10", "11"),
            (KEYCAPS[0], "⬜", "🚩"),
            ("⬛", "❓", "🚩"),
            (NAMES[0], ":white_large_square:", ":triangular_flag_on_post:"),
        ]
    )
    numbers = NAMES if zero == NAMES[0] else KEYCAPS if flag == "🚩" else DIGITS
    symbols = [zero, *numbers[1:], hidden, flag, "~"]
    rows = [[symbols[position[x, y]] for x in range(position.width)] for y in range(position.height)]
    total = {
        "mines": mines,
        "left": mines - position.flags,
        "width": position.width,
        "height": position.height,
    }
    return _styled(rng, rows, [f"symbols {zero!r} {hidden!r} {flag!r}"], total)


def styled_layout(rng, layout):
    safe, mine = rng.choice(
        [
            *((safe, mine) for safe in [".", "_", "E", "0", " ", DIGITS] for mine in "**XM9"),
            ("0", "1"),
            ("0", "1"),
            (DIGITS, "-1"),
            (KEYCAPS, "💣"),
            ("⬜", "💣"),
            (NAMES, ":boom:"),
            ([f"||{name}||" for name in NAMES], "||:bomb:||"),
            ([f"||{digit}||" for digit in DIGITS], "||*||"),
        ]
    )
    symbols = {None: "~", -1: mine, **dict(enumerate([safe] * 9 if isinstance(safe, str) else safe))}
    rows = [[symbols[number] for number in row] for row in layout.grid]
    return _styled(rng, rows, [f"symbols {safe[:2]!r} {mine!r}"], None)


def _styled(rng, rows, style, total):
    def choose(*options):
        style.append(choice := rng.choice(options))
        return choice

    written = {symbol for row in rows for symbol in row}
    has_codes = any(symbol in ("-1", "10", "11") for symbol in written)
    is_discord = any(symbol.startswith((":", "||")) for symbol in written)
    shape = (
        choose("lines") if is_discord else choose("lines", "lines", "lines", "strings", "matrix", "one line")
    )
    if shape == "matrix":
        rows = [
            [int(cell) if cell.lstrip("-").isdecimal() else cell.strip() or None for cell in row]
            for row in rows
        ]
        return Styled(rows if choose("as a value", "as JSON") == "as a value" else json.dumps(rows), style)
    separators = ["spaces", "commas", "tabs", "semicolons", "bars", "brackets"][: 1 if is_discord else None]
    separator = choose(*separators, *["nothing"] * (0 if has_codes else 4))
    # In a list of strings every space is exact, so there it cannot be both a cell and a separator.
    is_unclear = shape == "strings" and separator == "spaces" and " " in written
    if is_unclear or (shape != "lines" and separator == "brackets"):
        separator = choose("commas")
    lines = [_joined(row, separator, has_codes) for row in rows]
    if shape == "strings":
        return Styled(lines if choose("as a value", "as JSON") == "as a value" else json.dumps(lines), style)
    if shape == "one line":
        return Styled("".join(f"{line}/" for line in lines), style)
    if not is_discord and len(rows) > 1 and len(rows[0]) > 2:
        lines = _decorated(
            choose, lines, separator, len(rows[0]), has_blanks=" " in written, has_codes=has_codes
        )
    states_total = total is not None and choose("no total", "no total", "a total") == "a total"
    if states_total:
        lines.insert(0, choose(*TOTALS).format(**total))
    if choose("bare", "bare", "fenced") == "fenced":
        lines = ["```", *lines, "```"]
    if choose("no title", "title") == "title":
        lines = [choose(*TITLES), *[""] * rng.randint(0, 1), *lines]
    if choose("no note", "no note", "note") == "note":
        lines += ["", "Thanks in advance!"]
    text = "".join(line + "\n" for line in lines).replace("\n", choose("\n", "\r\n", "\r"))
    return Styled(text.encode(choose("utf-8", "utf-8-sig", "utf-16")), style, states_total)


def _joined(row, separator, has_codes):
    if separator == "brackets":
        return "".join(f"[{cell}]" for cell in row)
    if separator == "bars":
        return "".join(f"| {cell} " for cell in row) + "|"
    if separator == "spaces":
        return " ".join(cell.rjust(2 if has_codes else 1) for cell in row)
    mark = {"nothing": "", "commas": ",", "tabs": "\t", "semicolons": ";"}[separator]
    return mark.join(cell.strip() if mark else cell for cell in row)


def _decorated(choose, lines, separator, width, has_blanks, has_codes):
    marks = {"commas": ",", "tabs": "\t", "semicolons": ";"}
    kind = choose("plain", "plain", "labels", "frame", "indented")
    if kind == "frame" and separator in ("nothing", "bars") and not has_blanks:
        lines = lines if separator == "bars" else [f"|{line}|" for line in lines]
        return [rule := "+" + "-" * (len(lines[0]) - 2) + "+", *lines, rule]
    if kind == "indented" and not has_blanks and separator != "tabs":
        return [f"    {line}" for line in lines]
    if kind != "labels":
        return lines
    first = int(choose("0", "1"))
    numbers = [str(number) for number in range(first, first + max(width, len(lines)))]
    if separator in marks:
        top = ascii_uppercase if first else numbers
        mark = marks[separator]
        return [mark + mark.join(top[:width]), *(f"{numbers[y]}{mark}{line}" for y, line in enumerate(lines))]
    side = ascii_uppercase if choose("numbered rows", "lettered rows") == "lettered rows" else numbers
    mark = choose(" | ", ": ", " ") if separator in ("nothing", "spaces") else " "
    labelled = [f"{side[y]:>2}{mark}{line}" for y, line in enumerate(lines)]
    if mark != " " and choose("headings", "no headings") == "no headings":
        return labelled
    headings = (
        "".join(name[-1] for name in numbers[:width]) if separator == "nothing" else " ".join(numbers[:width])
    )
    return [" " * (2 + len(mark)) + headings, *labelled]
