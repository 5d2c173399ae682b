"""What `generate` takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import SupportsIndex

from solver_core.board import Cell, check_first_click, check_size
from solver_core.errors import ImpossibleBoard, InvalidRequest, checked_choice
from solver_core.generation.lessons import Pattern
from solver_core.generation.masks import Rows, checked_mask, voids_of
from solver_core.generation.rating import Difficulty
from solver_core.generation.rating_limits import allowed_ratings
from solver_core.kernels.square.deal.shape_parts import ShapeParts
from solver_core.seeds import seed_text
from solver_core.solving.logic import Logic

LATEST_VERSION = 1


class Strategy(StrEnum):
    """What a board promises about its first click.

    Attributes:
        NO_GUESS: The first click shows a zero, and logic alone clears the rest of the board.
        OPENING: The first click shows a zero, but the game may need a guess.
        SAFE: The first click is not a mine.
        RELOCATE: A mine dealt under the first click moves to the first free cell, as in Windows.
        RANDOM: Nothing is promised, so the first click may be a mine.
    """

    NO_GUESS = "no_guess"
    OPENING = "opening"
    SAFE = "safe"
    RELOCATE = "relocate"
    RANDOM = "random"


class Rng(StrEnum):
    """The random generator that turns a seed into a board. Each gives other boards for the same seed.

    Attributes:
        PCG: PCG32, which is the default.
        MT19937: The 32-bit Mersenne Twister.
        XORSHIFT128PLUS: xorshift128+.
        LCG: A 64-bit linear congruential generator, with Knuth's MMIX constants.
    """

    PCG = "pcg"
    MT19937 = "mt19937"
    XORSHIFT128PLUS = "xorshift128plus"
    LCG = "lcg"


class Method(StrEnum):
    """How a no-guess board is found.

    Attributes:
        AUTO: A fixed rule picks one of the other two from the request.
        UNIFORM: Boards are dealt afresh until one qualifies, so all that qualify are equally likely.
        REPAIR: Mines are moved where logic is stuck. This reaches dense, huge and narrow boards.
    """

    AUTO = "auto"
    UNIFORM = "uniform"
    REPAIR = "repair"


RNG_INDEX = {rng: index for index, rng in enumerate(Rng)}
"""The kernels' number for each generator."""

_AUTO = Method.AUTO  # a member of an enum is slow to look up
_WITH_OPENING = Strategy.NO_GUESS, Strategy.OPENING


def default_first_click(width: int, height: int, voids: bytes = b"") -> Cell:
    """The centre. On a shape it is the nearest to that of the largest part's cells with most neighbours."""
    return ShapeParts(width, height, voids).roomiest_cell() if voids else (width // 2, height // 2)


@dataclass(frozen=True, slots=True, init=False)
class GenerateRequest:
    """A description of the board that `generate` should deal.

    Values may be given as JSON has them: names for the enums, a list for the click, and an integer for the
    seed. All limits are inclusive, and None means no limit.

    Attributes:
        width: The number of columns, from 1 to 255.
        height: The number of rows, from 1 to 255.
        mines: The number of mines.
        seed: Any text. The same request with the same seed always gives the same board.
        first_click: The `(x, y)` that the player opens first, counting from 0 at the top left.
        strategy: What the board promises about that click.
        rng: The random generator to deal with.
        method: How a no-guess board is found.
        min_logic: The board must need at least this rule set.
        max_logic: This rule set must be enough to clear the board.
        min_3bv: The least 3BV, which is the number of clicks that it takes to clear the board.
        max_3bv: The greatest 3BV.
        version: The version of the rule that turns a seed into a board. The only one is 1.
        mask: The board's shape, as `height` strings of `width` symbols, in which `#` is a cell and `.` is
            not. It is None for a rectangle, and a mask with no `.` becomes None.
        difficulty: The hardest reasoning that the board must need: no more and no less.
        min_rating: The least rating. `Difficulty` says which ratings each difficulty has.
        max_rating: The greatest rating.
        rate: Whether to give the difficulty, the rating and the stalls in the board's `stats`. It never
            changes the board, and the three limits above imply it.
        pattern: A piece of reasoning that must at some point be the only way on. The board's `lesson` shows
            where.

    Raises:
        InvalidRequest: A value has the wrong type or is out of range, the first click is on no cell of the
            mask, or `method` is `repair` and `strategy` is not `no_guess`.
        ImpossibleBoard: The mines do not fit, or two limits contradict each other.
    """

    width: int
    height: int
    mines: int
    seed: str
    first_click: Cell
    strategy: Strategy
    rng: Rng
    method: Method
    min_logic: Logic | None
    max_logic: Logic | None
    min_3bv: int | None
    max_3bv: int | None
    version: int
    mask: Rows | None
    difficulty: Difficulty | None
    min_rating: int | None
    max_rating: int | None
    rate: bool
    pattern: Pattern | None

    def __init__(
        self,
        width: int,
        height: int,
        mines: int,
        seed: str | int,
        first_click: Cell,
        strategy: Strategy | str = Strategy.NO_GUESS,
        rng: Rng | str = Rng.PCG,
        method: Method | str = Method.AUTO,
        min_logic: Logic | str | None = None,
        max_logic: Logic | str | None = None,
        min_3bv: int | None = None,
        max_3bv: int | None = None,
        version: int = 1,
        mask: Sequence[str] | None = None,
        difficulty: Difficulty | str | None = None,
        min_rating: int | None = None,
        max_rating: int | None = None,
        rate: bool = False,
        pattern: Pattern | str | None = None,
    ) -> None:
        # Written out because it takes more types than the fields hold. A frozen class is filled this way.
        set_field = object.__setattr__.__get__(self)
        set_field("width", _integer("width", width))
        set_field("height", _integer("height", height))
        set_field("mines", _integer("mines", mines))
        set_field("seed", seed_text(seed))
        set_field("first_click", _cell(first_click))
        set_field("strategy", checked_choice("strategy", strategy, Strategy))
        set_field("rng", checked_choice("rng", rng, Rng))
        set_field("method", checked_choice("method", method, Method))
        set_field("min_logic", None if min_logic is None else checked_choice("min_logic", min_logic, Logic))
        set_field("max_logic", None if max_logic is None else checked_choice("max_logic", max_logic, Logic))
        set_field("min_3bv", None if min_3bv is None else _integer("min_3bv", min_3bv))
        set_field("max_3bv", None if max_3bv is None else _integer("max_3bv", max_3bv))
        set_field("version", _integer("version", version))
        set_field(
            "difficulty", None if difficulty is None else checked_choice("difficulty", difficulty, Difficulty)
        )
        set_field("min_rating", None if min_rating is None else _integer("min_rating", min_rating))
        set_field("max_rating", None if max_rating is None else _integer("max_rating", max_rating))
        set_field("rate", rate is not False and _switch("rate", rate))
        set_field("pattern", None if pattern is None else checked_choice("pattern", pattern, Pattern))
        check_size(self.width, self.height)
        set_field("mask", None if mask is None else checked_mask(mask, self.width, self.height))
        check_first_click(self.width, self.height, self.first_click, self.voids if mask else b"")
        if version != LATEST_VERSION:
            raise InvalidRequest(f"version is {version}; the only version is {LATEST_VERSION}.")
        if self.mask or not 0 <= mines <= self.width * self.height - 9:
            self._check_mines()
        if method is not _AUTO or self.has_limits:
            self._check_options()

    @property
    def voids(self) -> bytes:
        """The `Layout.voids` of the board: empty for a rectangle, or else 1 where there is no cell."""
        return voids_of(self.mask) if self.mask else b""

    @property
    def cell_count(self) -> int:
        """The number of cells on the board. A void is not one."""
        return "".join(self.mask).count("#") if self.mask else self.width * self.height

    @property
    def cells_kept_clear(self) -> int:
        """The number of cells at and around the first click that the strategy keeps free of mines."""
        if self.strategy in _WITH_OPENING:
            x, y = self.first_click
            if self.mask:
                return sum(row.count("#", max(x - 1, 0), x + 2) for row in self.mask[max(y - 1, 0) : y + 2])
            return (1 + (x > 0) + (x < self.width - 1)) * (1 + (y > 0) + (y < self.height - 1))
        return 0 if self.strategy is Strategy.RANDOM else 1

    @property
    def has_limits(self) -> bool:
        """Whether the request limits the board's logic, its 3BV or its rating, or names a pattern."""
        return (
            bool(self.min_logic or self.max_logic or self.difficulty or self.pattern)
            or self.min_3bv is not None
            or self.max_3bv is not None
            or self.min_rating is not None
            or self.max_rating is not None
        )

    @property
    def is_rated(self) -> bool:
        """Whether the board's `stats` will have its rating: `rate` is set, or a limit implies it."""
        return self.rate or not (
            self.difficulty is None and self.min_rating is None and self.max_rating is None
        )

    @property
    def ratings(self) -> range | None:
        """The ratings that the limits leave open, or None without a difficulty, rating limit or pattern."""
        if self.difficulty or self.pattern or self.min_rating is not None or self.max_rating is not None:
            on_rating = self.difficulty, self.min_rating, self.max_rating, self.pattern
            return allowed_ratings(*on_rating, self.min_logic, self.max_logic)
        return None

    def _check_mines(self) -> None:
        if self.mines < 0:
            raise InvalidRequest(f"mines is {self.mines}; it cannot be negative.")
        clear = self.cells_kept_clear
        if self.mines > (room := self.cell_count - clear):
            reason = f", as strategy {self.strategy} keeps {clear} clear at the first click" if clear else ""
            board = "the mask" if self.mask else f"a {self.width}x{self.height} board"
            raise ImpossibleBoard(
                f"mines is {self.mines}, but {board} holds at most {room}{reason}. "
                "Ask for fewer mines or a larger board."
            )

    def _check_options(self) -> None:
        if self.method is Method.REPAIR and self.strategy is not Strategy.NO_GUESS:
            raise InvalidRequest(
                f"method repair is for strategy no_guess; leave it out with {self.strategy}."
            )
        for name in ("min_3bv", "max_3bv", "min_rating", "max_rating"):
            if (limit := getattr(self, name)) is not None and limit < 0:
                raise InvalidRequest(f"{name} is {limit}; it cannot be negative.")
        if self.min_logic and self.max_logic and self.min_logic.rank > self.max_logic.rank:
            raise ImpossibleBoard(
                f"min_logic {self.min_logic} is harder than max_logic {self.max_logic}. Relax one of them."
            )
        if self.min_3bv is not None and self.max_3bv is not None and self.min_3bv > self.max_3bv:
            raise ImpossibleBoard(
                f"min_3bv {self.min_3bv} is above max_3bv {self.max_3bv}. Relax one of them."
            )
        _ = self.ratings  # which raises if the limits leave none


def _integer(name: str, value: object) -> int:
    if type(value) is int:  # the usual case, as the test for SupportsIndex is slow
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise InvalidRequest(f"{name} must be an integer, not {type(value).__name__}.")
    return int(value)


def _switch(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidRequest(f"{name} must be True or False, not {type(value).__name__}.")
    return value


def _cell(value: object) -> Cell:
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        raise InvalidRequest("first_click must be two integers, x and y.")
    x, y = value
    if type(x) is int and type(y) is int:
        return x, y
    return _integer("first_click's x", x), _integer("first_click's y", y)
