# The choice of chords in one window of a field, with those outside it fixed.
#
# The clicks of the best play with a given set of chords are
#
#     chords + mines that they touch + groups + lone numbers that they do not touch
#
# where a group is a connected set of chords and zeros. Each group needs one click to begin it, and then opens
# the rest of itself. So an opening that no chord touches is a group, and costs its one click.
#
# A *candidate* is a number in the window that may be chorded. A *hub* is a group of zeros and fixed chords,
# which is there whatever is chosen. An *item* is a mine or a lone number that no fixed chord touches.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.bits cimport count_bits, lowest_bit
from solver_core.kernels.cells cimport MINE
from solver_core.kernels.square.clicks.field cimport Field, is_number, spot_of
from solver_core.kernels.union_find cimport find_root, unite


cdef enum:
    CENTRE = 8 * 3 + 3  # a patch is a word with bit CENTRE + 8 * dx + dy for each spot up to three away
    PUZZLE_SPOT_WORK = 5
    CANDIDATE_WORK = 600


cdef struct Window:
    int left
    int top
    int right  # this and the bottom are just outside
    int bottom


cdef struct Hub:
    int spot
    int size  # the candidates on its rim
    int waiting  # those of them that have no slot yet. Slots are the sweep's: see steps.pxd
    uint64_t slot
    uint64_t rim  # the slots of its undecided candidates


cdef struct Candidate:
    int spot
    int hub_count
    Hub* hubs[8]
    uint64_t mines  # patches of its items
    uint64_t units
    uint64_t key  # for sorting
    uint64_t slot
    uint64_t item_slots


cdef struct Puzzle:
    const Field* field
    Candidate** candidates
    int count
    Candidate** candidate_at  # by spot, and readable one column beyond the frame
    uint8_t* is_item


cdef inline uint64_t block_round(int bit) noexcept nogil:
    return 0x070707ULL << (bit - 9)


cdef inline int spot_at(const Field* field, const Candidate* centre, int bit) noexcept nogil:
    return centre.spot + ((bit >> 3) - 3) * field.stride + (bit & 7) - 3


cdef inline bint touches_hub(const Candidate* candidate, const Hub* hub) noexcept nogil:
    cdef int index
    for index in range(candidate.hub_count):
        if candidate.hubs[index] == hub:
            return True
    return False


cdef inline int count_unshared_hubs(const Candidate* candidate, const Candidate* other) noexcept nogil:
    cdef int index, count = 0
    for index in range(candidate.hub_count):
        count += not touches_hub(other, candidate.hubs[index])
    return count


cdef inline int worst_loss(uint64_t neighbours, uint64_t units) noexcept nogil:
    """The most that losing a chord can cost: a click for each of its neighbours that is left in a group of
    its own, and one for each of its units that those do not open."""
    cdef int loss = count_bits(units)
    cdef uint64_t block
    while neighbours:
        block = block_round(lowest_bit(neighbours))
        loss = max(loss, 1 + worst_loss(neighbours & ~block, units & ~block))
        neighbours &= neighbours - 1
    return loss


cdef inline int count_own_mines(const Puzzle* puzzle, const Candidate* candidate) noexcept nogil:
    """The mines that no other candidate touches."""
    cdef uint64_t mines = candidate.mines
    cdef int own = 0, spot, side, touching
    while mines:
        spot = spot_at(puzzle.field, candidate, lowest_bit(mines))
        mines &= mines - 1
        touching = 0
        for side in range(8):
            touching += puzzle.candidate_at[spot + puzzle.field.around[side]] != NULL
        own += touching == 1
    return own


cdef inline bint is_needless(const Puzzle* puzzle, const Candidate* candidate) noexcept nogil:
    """Whether any play with this chord is as short without it, or with a nearby one in its place."""
    cdef int saved = count_own_mines(puzzle, candidate), bit, loss
    cdef uint64_t neighbours = 0, rest = block_round(CENTRE) ^ (1ULL << CENTRE), block, mines
    cdef const Candidate* other
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        other = puzzle.candidate_at[spot_at(puzzle.field, candidate, bit)]
        # A neighbour on one of the same hubs stays in that hub's group, which is counted anyway.
        if other != NULL and count_unshared_hubs(candidate, other) == candidate.hub_count:
            neighbours |= 1ULL << bit
    # To drop it also saves the chord itself, and the click that began its group.
    if candidate.hub_count + worst_loss(neighbours, candidate.units) <= saved + 2:
        return True
    rest = (0x1F1F1F1F1FULL << (CENTRE - 18)) ^ (1ULL << CENTRE)
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        other = puzzle.candidate_at[spot_at(puzzle.field, candidate, bit)]
        if other == NULL:
            continue
        block = block_round(bit)
        mines = other.mines >> (CENTRE - 9) << (bit - 9)
        loss = count_bits(mines & ~candidate.mines) + count_unshared_hubs(candidate, other)
        if loss <= saved and loss + worst_loss(neighbours & ~block, candidate.units & ~block) <= saved:
            return True
    return False


cdef inline int drop_needless(Puzzle* puzzle) noexcept nogil:
    """One pass, which may leave more to drop. Returns how many it dropped."""
    cdef int index, before = puzzle.count
    puzzle.count = 0
    for index in range(before):
        if is_needless(puzzle, puzzle.candidates[index]):
            puzzle.candidate_at[puzzle.candidates[index].spot] = NULL
        else:
            puzzle.candidates[puzzle.count] = puzzle.candidates[index]
            puzzle.count += 1
    return before - puzzle.count


cdef inline void mark_items(Puzzle* puzzle, const uint8_t* fixed, int* groups) noexcept nogil:
    """Also joins each fixed chord to the chords and zeros that it touches."""
    cdef const Field* field = puzzle.field
    cdef int spot, side, near
    for spot in range(field.size):
        puzzle.is_item[spot] = (field.numbers[spot] == MINE) | field.is_lone[spot]
    for spot in range(field.size):
        if fixed[spot]:
            for side in range(9):
                near = spot + field.around[side]
                puzzle.is_item[near] = False
                if field.numbers[near] == 0 or (side < 4 and fixed[near]):
                    unite(groups, spot, near)


cdef inline bint add_candidate(
    Puzzle* puzzle, Arena* arena, int spot, const uint8_t* fixed, int* groups, Hub** hub_at
) noexcept nogil:
    cdef const Field* field = puzzle.field
    cdef Candidate* candidate = <Candidate*>allocate_zeroed(arena, sizeof(Candidate))
    cdef uint64_t rest = block_round(CENTRE)
    cdef int bit, near, root
    if candidate == NULL:
        return False
    candidate.spot = spot
    while rest:
        bit = lowest_bit(rest)
        rest &= rest - 1
        near = spot_at(field, candidate, bit)
        if puzzle.is_item[near] and field.numbers[near] == MINE:
            candidate.mines |= 1ULL << bit
        elif puzzle.is_item[near]:
            candidate.units |= 1ULL << bit
        elif field.numbers[near] == 0 or fixed[near]:
            root = find_root(groups, near)
            if hub_at[root] == NULL:
                hub_at[root] = <Hub*>allocate(arena, sizeof(Hub))
                if hub_at[root] == NULL:
                    return False
                hub_at[root][0] = Hub(root, 0, 0, 0, 0)
            if not touches_hub(candidate, hub_at[root]):
                candidate.hubs[candidate.hub_count] = hub_at[root]
                candidate.hub_count += 1
    puzzle.candidates[puzzle.count] = puzzle.candidate_at[spot] = candidate
    puzzle.count += 1
    return True


cdef inline bint open_puzzle(
    Puzzle* puzzle, Arena* arena, const Field* field, Window window, const uint8_t* fixed
) noexcept nogil:
    """Every number in the window is a candidate, and none may be `fixed`. False past the memory bound."""
    cdef int area = (window.right - window.left) * (window.bottom - window.top), margin = field.stride + 1
    cdef int x, y
    cdef int* groups = <int*>allocate(arena, field.size * sizeof(int))
    cdef Hub** hub_at = <Hub**>allocate_zeroed(arena, field.size * sizeof(Hub*))
    puzzle.field, puzzle.count = field, 0
    puzzle.candidates = <Candidate**>allocate(arena, area * sizeof(Candidate*))
    puzzle.candidate_at = <Candidate**>allocate_zeroed(arena, (field.size + 2 * margin) * sizeof(Candidate*))
    puzzle.is_item = <uint8_t*>allocate(arena, field.size)
    if not (groups and hub_at and puzzle.candidates and puzzle.candidate_at and puzzle.is_item):
        return False
    puzzle.candidate_at += margin
    memcpy(groups, field.parents, field.size * sizeof(int))
    mark_items(puzzle, fixed, groups)
    for x in range(window.left, window.right):
        for y in range(window.top, window.bottom):
            if is_number(field, spot_of(field, x, y)):
                if not add_candidate(puzzle, arena, spot_of(field, x, y), fixed, groups, hub_at):
                    return False
    return True
