"""Dealing and solving on the other topologies, beside the peer's squares and our own."""

from collections.abc import Sequence
from functools import partial
from statistics import mean
from typing import Any, NamedTuple

import noguess
from benchmarks.figures import Figure, Scale, duration, mean_seconds, ratio
from benchmarks.page import Section, paragraph, table
from benchmarks.peers import TOOLLIB, toollib_adjusted, toollib_uniform
from noguess import PRESETS, Board, GenerateRequest, Position, Preset, Topology, VerifyRequest
from tests.solver_core.generation.quality import clumping

PROGRAMS: list[str] = []

EXPERT = PRESETS["expert"]
DENSE = Preset(30, 16, 170)
ROUNDS = 4
"""We and the peer take turns, so that a change in the machine's speed affects both alike."""
GRAPH_SIDES = (32, 100)


class Kind(NamedTuple):
    topology: Any
    wrap: bool = False

    def __str__(self) -> str:
        return f"`{self.topology}`{', wrapped' * self.wrap}"


KINDS = [Kind(name, wrap) for name in ("square", "hex", "triangle", "knight") for wrap in (False, True)]
DENSE_TRIALS = [
    (Kind("square"), DENSE),
    (Kind("triangle"), Preset(20, 10, 70)),
    (Kind("hex"), Preset(30, 16, 150)),
    *((kind, DENSE) for kind in KINDS if kind.wrap),
]


def measure(scale: Scale) -> Section:
    uniform = _dealt_beside_peer([(kind, EXPERT) for kind in KINDS], "uniform", scale)
    solving = _probabilities(scale)
    rows = [
        (kind, *_fair_shares(kind, scale), dealing, f"{seconds} ({ratio(seconds, solving[0])})")
        for kind, dealing, seconds in zip(KINDS, uniform, solving, strict=True)
    ]
    dense_rows = [
        (f"{kind} {size.width}x{size.height}/{size.mines}", dealing, _clumping(kind, size, scale))
        for (kind, size), dealing in zip(
            DENSE_TRIALS, _dealt_beside_peer(DENSE_TRIALS, "repair", scale), strict=True
        )
    ]
    notes = f"""
        The shares are of the deals that need no guess, from an opening at the centre. Dealing is of a
        no-guess expert board by `method=uniform`, with its speed beside {TOOLLIB}'s square one. Probabilities
        are of stuck expert positions, with their time as a multiple of the square's. The dense boards below
        are repaired, and are timed beside {TOOLLIB}'s square 30x16/170.
    """
    return Section(
        "## Topologies",
        [
            table(("Topology", *(f"Fair {name}" for name in PRESETS), "Dealing", "Probabilities"), rows),
            paragraph(notes),
            table(("Board", "Dealing", "Clumping"), dense_rows),
            paragraph(_graphs(scale)),
        ],
    )


def _deal(kind: Kind, size: Preset, index: int, **options: Any) -> Board:
    centre = size.width // 2, size.height // 2
    request = GenerateRequest(
        *size, f"bench/{index}", centre, topology=kind.topology, wrap=kind.wrap, **options
    )
    return noguess.generate(request)


def _fair_shares(kind: Kind, scale: Scale) -> list[str]:
    """`hex` and `triangle` cannot wrap round an odd side."""
    shares, deals = [], range(scale(4000))
    for size in PRESETS.values():
        if kind.wrap and kind.topology in ("hex", "triangle") and size.width % 2:
            shares.append("-")
        else:
            shares.append(
                f"{mean(_deal(kind, size, index, strategy='opening').no_guess for index in deals):.0%}"
            )
    return shares


def _dealt_beside_peer(trials: Sequence[tuple[Kind, Preset]], method: str, scale: Scale) -> list[str]:
    def peer_seconds() -> float:
        if method == "uniform":
            return toollib_uniform(EXPERT, scale(60, least=3))[0]
        return toollib_adjusted(DENSE, scale(25, least=3))[0]

    def our_seconds(number: int) -> list[float]:
        boards = range(number * scale(400), (number + 1) * scale(400))
        return [mean_seconds(partial(_deal, kind, size, method=method), boards) for kind, size in trials]

    rounds = [(peer_seconds(), *our_seconds(number)) for number in range(scale(ROUNDS))]
    peer, *ours = (duration(mean(seconds)) for seconds in zip(*rounds, strict=True))
    return [f"{each} ({ratio(peer, each)})" for each in ours]


def _clumping(kind: Kind, size: Preset, scale: Scale) -> str:
    layouts = (_deal(kind, size, index, method="repair").layout for index in range(scale(100)))
    return f"{mean(map(clumping, layouts)):.2f}"


def _stuck_positions(kind: Kind, count: int) -> list[Position]:
    """It gives up after a hundred deals for each, as a wrapped board is seldom stuck."""
    stuck: list[Position] = []
    for index in range(100 * count):
        board = _deal(kind, EXPERT, index, strategy="opening")
        if not board.no_guess:
            stuck += filter(None, [noguess.verify(VerifyRequest(board.layout, board.first_click)).position])
        if len(stuck) == count:
            break
    return stuck


def _probabilities(scale: Scale) -> list[Figure]:
    samples = [_stuck_positions(kind, scale(300, least=5)) for kind in KINDS]
    rounds = [
        [mean_seconds(partial(noguess.mine_probabilities, mines=EXPERT.mines), stuck) for stuck in samples]
        for _ in range(scale(5 * ROUNDS))
    ]
    return [duration(mean(seconds)) for seconds in zip(*rounds, strict=True)]


def _graphs(scale: Scale) -> str:
    (small_check, small_deal), (large_check, large_deal) = (_graph_times(side, scale) for side in GRAPH_SIDES)
    few, many = (f"{side**2:,}" for side in GRAPH_SIDES)
    return f"""
        A graph of {few} cells takes {small_check} to check, and then {small_deal} for each repaired board
        with 20% mines. One of {many} takes {large_check} ({ratio(large_check, small_check)}) and {large_deal}
        ({ratio(large_deal, small_deal)}). Both are hexagons that are given as `neighbours`.
    """


def _graph_times(side: int, scale: Scale) -> tuple[Figure, Figure]:
    graph = {"neighbours": Topology(side, side, "hex").neighbour_lists()}
    checking = mean_seconds(lambda _: Topology(side, side, graph).adjacency, range(scale(20)))
    kind, size = Kind(Topology(side, side, graph).tiling), Preset(side, side, side**2 // 5)
    return duration(checking), duration(
        mean_seconds(partial(_deal, kind, size, method="repair"), range(scale(100)))
    )
