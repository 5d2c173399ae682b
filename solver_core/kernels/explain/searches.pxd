# Finds the easiest deduction by `single` or `pair`, with the clues that make it.
#
# A *wall* is a 1-2-1 or a 1-2-2-1 along a straight line of undecided cells, on the square grid.

from solver_core.kernels.clues cimport (
    BOTTOM_ROW,
    CONFLICT,
    DEDUCTION,
    LEFT_COLUMN,
    NOTHING,
    RIGHT_COLUMN,
    TOP_ROW,
    Outcome,
    Pair,
    Partners,
    keep_side_by_side,
    next_partner,
    pair_rule,
    single_rule,
)
from solver_core.kernels.exact.knowledge cimport Knowledge, partners_in
from solver_core.kernels.explain.tracker cimport (
    ADJACENT_PAIRS,
    COMPONENTS,
    SINGLES,
    WALLS,
    Tracker,
    drop_newest,
    newest,
)


cdef struct Finding:
    int count
    int clues[4]  # of two, the richer is first
    # For one or two clues: the first one's neighbours that are mines, and the last one's that are safe.
    unsigned mines
    unsigned safe
    int looks  # at a clue, for the Meter


cdef inline Outcome try_single(const Knowledge* known, int clue, Finding* finding) noexcept nogil:
    finding.count = 1
    finding.clues[0] = clue
    finding.mines = known.undecided[clue] if known.needs[clue] else 0
    finding.safe = known.undecided[clue] & ~finding.mines
    return single_rule(known.undecided[clue], known.needs[clue])


cdef inline Outcome try_pairs(
    const Knowledge* known, int clue, bint adjacent_only, Outcome sought, Finding* finding
) noexcept nogil:
    """Stops at the first pair with this clue whose outcome is at least `sought`."""
    cdef Partners partners = partners_in(known, clue)
    cdef Outcome outcome
    cdef Pair pair
    if adjacent_only:
        keep_side_by_side(&partners)
    while next_partner(&partners):
        outcome = pair_rule(known.undecided, known.needs, &partners, &pair)
        if outcome >= sought:
            finding.count = 2
            finding.clues[0] = clue if pair.first_is_richer else partners.other
            finding.clues[1] = partners.other if pair.first_is_richer else clue
            finding.mines = pair.first_own if pair.first_is_richer else pair.second_own
            finding.safe = pair.second_own if pair.first_is_richer else pair.first_own
            return outcome
    return NOTHING


cdef inline bint is_wall(const Knowledge* known, int first, int step, int length) noexcept nogil:
    """A 1, one or two 2s and a 1 in a line, where the 2s have three cells each, all on one side."""
    cdef int second = first + step, last = first + (length - 1) * step
    cdef unsigned side = known.undecided[second]
    # The 2s come first: an end may lie beyond the margin unless they are on the board.
    if known.needs[second] != 2 or known.needs[last - step] != 2 or known.undecided[last - step] != side:
        return False
    if known.needs[first] != 1 or known.needs[last] != 1:
        return False
    return side in (TOP_ROW, BOTTOM_ROW) if step == 1 else side in (LEFT_COLUMN, RIGHT_COLUMN)


cdef inline Outcome try_walls(const Knowledge* known, int clue, Finding* finding) noexcept nogil:
    cdef int axis, step, length, place, i
    for axis in range(2):
        step = known.grid.stride if axis else 1
        for length in range(3, 5):
            for place in range(length):
                if is_wall(known, clue - place * step, step, length):
                    finding.count = length
                    for i in range(length):
                        finding.clues[i] = clue + (i - place) * step
                    return DEDUCTION
    return NOTHING


cdef inline Outcome find_easiest(Tracker* tracker, Finding* finding) noexcept nogil:
    """Walls come before the pairs that they are made of, which would hide the pattern."""
    cdef const Knowledge* known = &tracker.known
    cdef Outcome outcome = NOTHING
    cdef int search, clue
    for search in range(<int>COMPONENTS):
        while tracker.worklists[search].count:
            clue = newest(tracker, search)
            finding.looks += 1
            if search == SINGLES:
                outcome = try_single(known, clue, finding)
            elif known.undecided[clue] and search == WALLS:
                outcome = try_walls(known, clue, finding)
            elif known.undecided[clue]:
                outcome = try_pairs(known, clue, search == ADJACENT_PAIRS, DEDUCTION, finding)
            if outcome != NOTHING:
                return outcome
            drop_newest(tracker, search)
    return NOTHING


cdef inline bint find_plain_conflict(const Knowledge* known, Finding* finding) noexcept nogil:
    """The first clue that cannot be met, or else the first two that cannot both be, with nothing deduced."""
    cdef int clue
    for clue in range(known.grid.size):
        if known.needs[clue] and try_single(known, clue, finding) == CONFLICT:
            return True
    for clue in range(known.grid.size):
        if known.undecided[clue]:
            finding.looks += 3
            if try_pairs(known, clue, False, CONFLICT, finding) == CONFLICT:
                return True
    return False
