"""The climb of docs/specification.md with sets of cells, playing from the start again after every move."""

from tests.reference.plain_repair import distance
from tests.reference.rounds import RATINGS, is_only_way, play_in_rounds, rating_of, score_of


class PlainClimb:
    """`meets_other_limits(layout)` is for those on logic and 3BV, and `ratings` is a range."""

    def __init__(self, width, height, first_click, voids, ratings, pattern, meets_other_limits):
        self.width, self.height, self.first_click, self.voids = width, height, first_click, voids
        self.ratings, self.pattern, self.meets_other_limits = ratings, pattern, meets_other_limits

    def judge(self, layout):
        """The difficulty and the miss, or None unless the layout meets every limit but the rating."""
        if self.first_click in layout:
            return None
        played = play_in_rounds(self.width, self.height, layout, self.first_click, self.voids)
        if played is None or not self.meets_other_limits(layout):
            return None
        if self.pattern and not any(is_only_way(stall, self.pattern) for stall in played[1]):
            return None
        difficulty, rating, _ = rating_of(*played)
        if rating > self.ratings[-1]:
            return difficulty, score_of(*played) - self.ratings[-1]
        return difficulty, max(self.ratings[0] - rating, 0)

    def climb(self, layout, below, from_any_difficulty):
        """The layout that arrives, or None if the deal is dropped. `below(n)` is the random stream."""
        judged = self.judge(layout)
        if judged is None or not (from_any_difficulty or overlap(RATINGS[judged[0]], self.ratings)):
            return None
        (difficulty, miss), idle = judged, 0
        while miss and idle < 64 * self.width * self.height:
            idle += 1
            moved = self.draw_move(layout, below)
            judged = moved and self.judge(moved)
            if judged and (judged[1] == 0 or (judged[0] == difficulty and judged[1] <= miss)):
                if judged[1] < miss:
                    idle = 0
                layout, miss = moved, judged[1]
        return None if miss else layout

    def draw_move(self, layout, below):
        y, x = divmod(below(self.width * self.height), self.width)
        down, across = divmod(below(25), 5)
        target = x + across - 2, y + down - 2
        on_board = 0 <= target[0] < self.width and 0 <= target[1] < self.height and target not in self.voids
        if (x, y) in layout and on_board and target not in layout and distance(target, self.first_click) > 1:
            return layout ^ {(x, y), target}
        return None


def overlap(one, other):
    return one[0] <= other[-1] and other[0] <= one[-1]
