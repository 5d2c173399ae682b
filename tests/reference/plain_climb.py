"""Stirring and climbing as docs/specification.md has them, playing from the start again after every move."""

from tests.reference.closures import LOGICS
from tests.reference.grid import in_reading_order
from tests.reference.plain_repair import breadth_first, three_bv_parts
from tests.reference.player import play
from tests.reference.rounds import RATINGS, is_only_way, play_in_rounds, rating_of, score_of


class PlainClimb:
    """The request gives the first click and the limits, and its `ratings` are a range or None."""

    def __init__(self, board, request):
        self.board, self.request, self.ratings = board, request, request.ratings
        self.fixed = {request.first_click, *board.around(request.first_click)}

    def has_wanted_3bv(self, layout):
        (width, height, voids, tiling), lowest, highest = (
            self.board,
            self.request.min_3bv,
            self.request.max_3bv,
        )
        if lowest is None and highest is None:
            return True
        three_bv = sum(three_bv_parts(width, height, layout, voids, tiling))
        return (lowest or 0) <= three_bv and (highest is None or three_bv <= highest)

    def logic_of(self, layout):
        """None unless `max_logic` clears it."""
        (width, height, voids, tiling), most = self.board, self.request.max_logic or "mine_count"
        return play(width, height, layout, self.request.first_click, most, voids, tiling).logic

    def has_wanted_logic(self, layout):
        return self.logic_of(layout) in LOGICS[LOGICS.index(self.request.min_logic or "single") :]

    def played(self, layout):
        (width, height, voids, tiling), click = self.board, self.request.first_click
        return None if click in layout else play_in_rounds(width, height, layout, click, voids, tiling)

    def judge(self, layout):
        """The difficulty and the miss, or None unless the layout is fit."""
        request = self.request
        if not (self.has_wanted_3bv(layout) and (played := self.played(layout))):
            return None
        if (request.min_logic or request.max_logic) and not self.has_wanted_logic(layout):
            return None
        if request.pattern and not any(is_only_way(stall, request.pattern) for stall in played[1]):
            return None
        difficulty, rating, kinds = rating_of(*played)
        if request.hardest and kinds["count"]:
            return None
        ratings = self.ratings or [rating]
        miss = score_of(*played) - ratings[-1] if rating > ratings[-1] else max(ratings[0] - rating, 0)
        stalls = sum(kinds.values()) - kinds["simple_count"]
        too_many = 0 if request.max_stalls is None else stalls - request.max_stalls
        return difficulty, miss + 32 * max(0, (request.min_stalls or 0) - stalls, too_many)

    def has_wanted_difficulty(self, difficulty):
        return not self.ratings or overlap(RATINGS[difficulty], self.ratings)

    def stir(self, layout, below):
        """The layout that arrives, or None if the deal is dropped. `below(n)` is the random stream."""
        if not self.is_not_too_hard(layout):
            return None
        if self.is_stirred_enough(layout):
            return layout
        nearest = self.nearest_first(self.request.first_click)
        if below(4):
            nearest = self.nearest_first(nearest[below(len(nearest))])
        free = [cell for cell in nearest if cell not in self.fixed]
        focus = free[: 5 * max(len(self.board.around(cell)) for cell in self.board.cells)]
        percent = 25 if self.board.tiling.is_square else 45
        for _ in range(32 * len(focus)):
            sources = free if 100 * len(layout.intersection(focus)) < percent * len(focus) else focus
            source, target = sources[below(len(sources))], focus[below(len(focus))]
            if source in layout and target not in layout and self.is_not_too_hard(layout ^ {source, target}):
                layout ^= {source, target}
                if self.is_stirred_enough(layout):
                    return layout
        return None

    def is_not_too_hard(self, layout):
        if not (self.has_wanted_3bv(layout) and self.logic_of(layout)):
            return False
        if not self.ratings:
            return True
        difficulty, _, kinds = rating_of(*self.played(layout))
        return RATINGS[difficulty][0] <= self.ratings[-1] and not (self.request.hardest and kinds["count"])

    def is_stirred_enough(self, layout):
        judged = self.judge(layout)
        return judged and self.has_wanted_difficulty(judged[0])

    def nearest_first(self, centre):
        return breadth_first([centre], self.board.cells, self.board.around)

    def climb(self, layout, below, from_any_difficulty):
        """As `stir`."""
        judged = self.judge(layout)
        if judged is None or not (from_any_difficulty or self.has_wanted_difficulty(judged[0])):
            return None
        (difficulty, miss), idle = judged, 0
        while miss and idle < 64 * self.board.width * self.board.height:
            idle += 1
            moved = self.draw_move(layout, below)
            judged = moved and self.judge(moved)
            if judged and (judged[1] == 0 or (judged[0] == difficulty and judged[1] <= miss)):
                if judged[1] < miss:
                    idle = 0
                layout, miss = moved, judged[1]
        return None if miss else layout

    def draw_move(self, layout, below):
        y, x = divmod(below(self.board.width * self.board.height), self.board.width)
        source = target = x, y
        if self.board.tiling.is_square:
            down, across = divmod(below(25), 5)
            target = x + across - 2, y + down - 2
        elif source in layout:
            for _ in range(1 + below(2)):
                if around := in_reading_order(self.board.around(target)):
                    target = around[below(len(around))]
        if source in layout and target in self.board.cells and target not in layout | self.fixed:
            return layout ^ {source, target}
        return None


def overlap(one, other):
    return one[0] <= other[-1] and other[0] <= one[-1]
