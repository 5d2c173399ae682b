"""The repair of docs/specification.md with sets of cells, playing from the start again after every flip."""

from itertools import islice

from tests.reference.closures import LOGICS
from tests.reference.grid import (
    DIGITS,
    SQUARE,
    all_cells,
    cells_showing,
    flood,
    in_reading_order,
    neighbours,
    number,
)
from tests.reference.player import play


def distance(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def clamp(value, lowest, highest):
    return max(lowest, min(value, highest))


def breadth_first(starts, among, near):
    cells, left = in_reading_order(starts), set(among) - set(starts)
    for cell in cells:
        cells += in_reading_order(near(cell) & left)
        left -= near(cell)
    return cells


def three_bv_parts(width, height, layout, voids, tiling):
    """The numbers of openings and of lone cells."""
    left = set(all_cells(width, height, voids)) - layout
    openings = 0
    for cell in sorted(left):
        if cell in left and number(width, height, layout, cell, tiling) == 0:
            left -= flood(width, height, layout, [cell], voids=voids, tiling=tiling)
            openings += 1
    return openings, len(left)


class PlainRepair:
    """One deal. `below(n)` is its random stream. The cells that `voids` leaves are connected."""

    def __init__(
        self,
        width,
        height,
        mines,
        first_click,
        below,
        logic="pair",
        range_3bv=None,
        voids=frozenset(),
        tiling=SQUARE,
    ):
        self.size, self.mines, self.first_click = (width, height), mines, first_click
        self.below, self.logic, self.range_3bv = below, logic, range_3bv
        self.voids, self.cells = voids, all_cells(width, height, voids)
        self.tiling, self.is_square = tiling, tiling.is_square
        self.degree = 8 if self.is_square else max(len(self.near(cell)) for cell in self.cells)
        self.fixed = {first_click, *self.near(first_click)}
        self.ring = {near for cell in self.fixed for near in self.near(cell)} - self.fixed
        self.layout = set()
        self.out_of_reach = 0

    def deal(self, planted_logic=None):
        if planted_logic and not self.plant(planted_logic):
            return None
        self.free = [cell for cell in self.cells if cell not in self.fixed]
        zones = [self.zone(cell) for cell in self.free]
        self.shares = {zone: zones.count(zone) * self.debt // len(zones) for zone in zones}
        round_number = packing_rounds = 0
        self.least_miss, self.stalls = len(self.cells), 0
        while packing_rounds < 24 and self.stalls < 6:
            dense = 100 * self.mines > 60 * len(self.cells)
            if packing_rounds or dense or round_number * self.debt > self.mines or round_number >= 100:
                packing_rounds += 1
            self.may_bury = round_number >= 6
            self.settle(watch_zones=round_number > 0)
            if self.miss():
                self.steer(round_number)
                self.stalls += 8 * self.miss() > 7 * self.least_miss
                self.least_miss = min(self.least_miss, self.miss())
            left_hidden = len(self.cells) - self.mines - self.mend(packing=packing_rounds > 0)
            if self.debt == 0 and (self.is_square or left_hidden == 0) and not self.miss():
                return self.layout
            round_number += 1
        return None

    @property
    def debt(self):
        return self.mines - len(self.layout)

    def near(self, cell):
        return neighbours(*self.size, cell, self.tiling) - self.voids

    def zone(self, cell):
        on_edge = len(self.near(cell)) < self.degree
        if cell in self.ring and not (on_edge and self.is_square):
            return "ring"
        return "edge" if on_edge else None

    def zone_debt(self, cell):
        if (zone := self.zone(cell)) is None:
            return 0
        return self.shares[zone] - sum(self.zone(mine) == zone for mine in self.layout - self.fixed)

    def shuffled(self, cells):
        for place in range(len(cells)):
            other = place + self.below(len(cells) - place)
            cells[place], cells[other] = cells[other], cells[place]
            yield cells[place]

    def would_bury(self, cell):
        layout = self.layout | {cell}
        return any(self.near(mine) <= layout for mine in layout & {cell, *self.near(cell)})

    def would_cut(self, cell):
        safe = set(self.cells) - self.layout - {cell}
        if self.is_square:
            safe = {other for other in safe if distance(cell, other) <= 3}
        wanted = self.near(cell) & safe
        searched = safe if len(safe) <= 1024 else set(breadth_first(wanted, safe, self.near)[:1024])
        reached = more = set(sorted(wanted)[:1])
        while more and not wanted <= reached:
            steps = {near for one in more for near in self.near(one) if one in searched or near in searched}
            more = steps & safe - reached
            reached |= more
        return not wanted <= reached

    def may_lay(self, cell):
        return (self.may_bury or not self.would_bury(cell)) and not self.would_cut(cell)

    def settle(self, watch_zones):
        for sweep in range(max(5, 50_000 // len(self.cells))):
            cells, debt_before = self.shuffled(self.free), self.debt
            while self.debt and (cell := next(cells, None)):
                if self.debt < 0:
                    if not self.near(cell) <= self.layout:
                        self.layout.discard(cell)
                    continue
                zone_is_full = sweep == 0 and watch_zones and self.zone_debt(cell) <= -2
                if not (zone_is_full or (sweep < 2 and self.would_bury(cell)) or self.would_cut(cell)):
                    self.layout.add(cell)
            if sweep >= 2 and self.debt == debt_before:
                safe = [cell for cell in self.free if cell not in self.layout]
                if not ((self.voids or not self.is_square) and self.debt > 0 and safe):
                    break
                self.layout.add(safe[0])

    def closure(self):
        """The opened cells, and the undecided ones."""
        outcome = play(*self.size, self.layout, self.first_click, self.logic, self.voids, self.tiling)
        opened = set(cells_showing(outcome.rows, DIGITS))
        return opened, set() if outcome.cleared else set(self.cells) - opened - outcome.known_mines

    def mend(self, packing):
        """Returns the number of cells that it opened."""
        goal = len(self.cells) - (self.mines + self.out_of_reach if packing else 0)
        opened, undecided = self.closure()
        waited = 0
        while len(opened) < goal and waited < 1000:
            frontier = in_reading_order(cell for cell in undecided - self.fixed if self.near(cell) & opened)
            if not frontier:
                break
            cell = frontier[self.below(len(frontier))]
            waited += 1
            overdue = waited - self.wait_needed(cell)
            if overdue < 0 or (cell not in self.layout and not self.may_lay(cell)):
                continue
            self.layout ^= {cell}
            now_opened, now_undecided = self.closure()
            if now_undecided == undecided and overdue < 32:
                self.layout ^= {cell}
            if now_opened != opened:
                waited = 0
            opened, undecided = now_opened, now_undecided
        if packing and len(opened) >= goal:
            self.layout |= set(self.free) - opened
        return len(opened)

    def wait_needed(self, cell):
        owed = clamp(self.debt, -3, 3) + clamp(self.zone_debt(cell), -3, 3)
        each = 2 if self.is_square else 64 // len(self.near(cell))
        usual = each * len(self.near(cell)) * self.mines // len(self.cells)
        to_lay = each * len(self.near(cell) & self.layout) - usual - 8 * owed
        return -to_lay if cell in self.layout else to_lay

    def miss(self):
        if self.range_3bv is None:
            return 0
        three_bv = sum(three_bv_parts(*self.size, self.layout, self.voids, self.tiling))
        return abs(three_bv - clamp(three_bv, *self.range_3bv))

    def steer(self, round_number):
        lowest, highest = self.range_3bv
        margin = min(round_number * (1 + len(self.cells) // 1024), (highest - lowest) // 2)
        openings, _ = three_bv_parts(*self.size, self.layout, self.voids, self.tiling)

        def estimated_miss():
            estimate = openings + three_bv_parts(*self.size, self.layout, self.voids, self.tiling)[1]
            return abs(estimate - clamp(estimate, lowest + margin, highest - margin))

        mines = in_reading_order(self.layout - self.fixed)
        safe = in_reading_order(set(self.free) - self.layout)
        for _ in range(4 * len(self.free) if mines and safe else 0):
            if (before := estimated_miss()) == 0:
                break
            source, target = self.below(len(mines)), self.below(len(safe))
            if self.near(mines[source]) <= self.layout:
                continue
            self.layout.remove(mines[source])
            allowed = self.may_lay(safe[target])
            self.layout.add(safe[target])
            if allowed and estimated_miss() < before:
                mines[source], safe[target] = safe[target], mines[source]
            else:
                self.layout ^= {mines[source], safe[target]}

    def plant(self, logic):
        free = [cell for cell in self.cells if cell not in self.fixed]
        if self.voids and not free:
            return False
        if len(self.cells) + len(self.voids) <= 42:
            return any(self.deal_whole(logic) for _ in range(32))
        if self.voids and 2 * self.mines <= len(self.cells):
            return any(self.plant_at(free[self.below(len(free))], logic) for _ in range(32))
        return any(
            self.plant_at(tuple(map(self.draw_place, self.size, self.first_click)), logic) for _ in range(32)
        )

    def deal_whole(self, logic):
        patch = [cell for cell in self.cells if cell not in self.fixed]
        for _ in range(320):
            self.layout = set(islice(self.shuffled(patch), self.mines))
            if play(*self.size, self.layout, self.first_click, voids=self.voids).logic == logic:
                self.fixed = set(self.cells)
                return True
        return False

    def draw_place(self, side, click):
        if 2 * self.mines > len(self.cells):
            nearby = [place for place in range(side) if abs(place - click) <= 4]
            return nearby[self.below(len(nearby))]
        choice = self.below(4)
        return clamp((2, side - 3)[choice], 0, side - 1) if choice < 2 else self.below(side)

    def plant_at(self, centre, logic):
        area = [cell for cell in all_cells(*self.size) if distance(cell, centre) <= 4]
        (left, top), (right, bottom) = area[0], area[-1]
        within = {(x, y): (x - left, y - top) for x, y in area}
        voids = {within[cell] for cell in area if cell in self.voids}
        area = [cell for cell in area if cell not in self.voids]
        start = within[clamp(self.first_click[0], left, right), clamp(self.first_click[1], top, bottom)]
        if start in voids:
            start = next(within[cell] for cell in area if distance(cell, centre) == 4)
        patch = [cell for cell in area if distance(cell, centre) <= 2 and cell not in self.fixed]
        fewest = max(len(patch) * self.mines // len(self.cells) - 3, 6 if logic == "enumeration" else 1)
        for tried in range(320 if patch and self.mines else 0):
            count = min(self.mines, len(patch), fewest + tried // 40)
            mines = set(islice(self.shuffled(patch), count))
            board = right - left + 1, bottom - top + 1, {within[mine] for mine in mines}, start
            if play(*board, logic, voids).logic == logic:
                outcome = play(*board, LOGICS[LOGICS.index(logic) - 1], voids)
                undecided = set(cells_showing(outcome.rows, "?")) - outcome.known_mines
                stuck = {cell for cell in area if within[cell] in undecided}
                self.fixed |= {cell for cell in area if any(distance(cell, near) <= 1 for near in stuck)}
                self.layout = mines & self.fixed
                self.out_of_reach = 0 if logic == "pair" else len(stuck - mines)
                return True
        return False
