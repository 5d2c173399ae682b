# Whether a pattern is the only way on at the latest stall, as docs/specification.md defines that.
# The patterns that are lines of clues must be asked for only on the square grid.

from solver_core.kernels.budget cimport OK, Ending
from solver_core.kernels.exact.engine cimport Deductions, deduce_from_clues
from solver_core.kernels.exact.frontier cimport MINE, UNDECIDED
from solver_core.kernels.exact.knowledge cimport Knowledge, count_neighbours
from solver_core.kernels.explain.searches cimport is_wall
from solver_core.kernels.grid cimport spot_of
from solver_core.kernels.rate.proofs cimport has_proof
from solver_core.kernels.rate.rounds cimport COUNT, LONG_CHAIN, PAIR, SHORT_CHAIN, Rounds, deduce_with_total


cdef enum Pattern:  # in the order of `lessons.Pattern`
    NO_PATTERN = -1
    ONE_ONE = 0
    ONE_TWO
    ONE_TWO_ONE
    ONE_TWO_TWO_ONE
    CHAIN
    MINE_COUNTING


cdef struct Line:  # clues side by side
    int first
    int step
    int length


cdef inline Ending is_only_way(Rounds* rounds, Pattern pattern, bint* only) noexcept nogil:
    """This may spoil `known.clues`."""
    cdef Line line
    only[0] = pattern == MINE_COUNTING and rounds.kind == COUNT
    if pattern == CHAIN and (rounds.kind == SHORT_CHAIN or rounds.kind == LONG_CHAIN):
        return total_adds_nothing(rounds, only)
    if pattern < CHAIN and rounds.kind == PAIR and find_line(rounds, pattern, &line):
        return others_prove_nothing(rounds, line, only)
    return OK


cdef inline bint find_line(Rounds* rounds, Pattern pattern, Line* line) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef int index, axis
    line.length = 4 if pattern == ONE_TWO_TWO_ONE else 3 if pattern == ONE_TWO_ONE else 2
    for index in range(known.clue_count):
        line.first = spot_of(&known.grid, known.clues[index].x, known.clues[index].y)
        for axis in range(2):
            line.step = known.grid.stride if axis else 1
            if reads_as(known, line[0], pattern) and holds_every_pair(rounds, line[0]):
                return True
    return False


cdef inline bint reads_as(const Knowledge* known, Line line, Pattern pattern) noexcept nogil:
    cdef int place, clue
    for place in range(line.length):
        clue = line.first + place * line.step
        if not known.undecided[clue] or count_neighbours(known, clue, MINE):
            return False
    if line.length > 2:
        return is_wall(known, line.first, line.step, line.length)
    return known.needs[line.first] * known.needs[line.first + line.step] == (1 if pattern == ONE_ONE else 2)


cdef inline bint holds_every_pair(Rounds* rounds, Line line) noexcept nogil:
    """With any one clue of the line allowed, and the rest of it barred, no two clues may prove a cell."""
    cdef int allowed, place, index
    cdef bint proved = False
    for allowed in range(line.length):
        for place in range(line.length):
            rounds.prover.tried[line.first + place * line.step] = place != allowed
        for index in range(rounds.deduced_count - rounds.proved, rounds.deduced_count):
            proved = proved or has_proof(&rounds.prover, rounds.deduced[index], 2)
    for place in range(line.length):
        rounds.prover.tried[line.first + place * line.step] = False
    return not proved


cdef inline Ending others_prove_nothing(Rounds* rounds, Line line, bint* nothing) noexcept nogil:
    cdef Knowledge* known = &rounds.known
    cdef Deductions found
    cdef int index, away, kept = 0
    for index in range(known.clue_count):
        away = spot_of(&known.grid, known.clues[index].x, known.clues[index].y) - line.first
        known.clues[kept] = known.clues[index]
        kept += away % line.step != 0 or not 0 <= away // line.step < line.length
    known.clue_count = kept
    cdef Ending ending = deduce_with_total(rounds, &found)
    nothing[0] = ending == OK and found.safe_count + found.mine_count == 0 and found.interior == UNDECIDED
    return ending


cdef inline Ending total_adds_nothing(Rounds* rounds, bint* nothing) noexcept nogil:
    cdef Deductions alone, found
    cdef Ending ending = deduce_from_clues(
        &rounds.engine, rounds.known.clues, rounds.known.clue_count, &alone
    ) or deduce_with_total(rounds, &found)
    nothing[0] = (
        ending == OK
        and found.safe_count + found.mine_count == alone.safe_count + alone.mine_count
        and found.interior == UNDECIDED
    )
    return ending
