from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY
from solver_core.kernels.clues cimport (
    CONFLICT,
    DEDUCTION,
    Outcome,
    Pair,
    list_offsets,
    pair_rule,
    single_rule,
)
from solver_core.kernels.exact.frontier cimport MINE, OPENED, SAFE, UNDECIDED


cdef enum:
    WORD = 8  # bytes: grids are scanned a word at a time, so they end with that much slack


cdef Ending open_knowledge(Knowledge* known, Arena* arena, int width, int height) noexcept nogil:
    cdef int cells = width * height
    known.width = width
    known.height = height
    known.stride = width + MARGIN  # one row's right margin is the next one's left
    known.origin = MARGIN * known.stride + MARGIN
    known.size = (height + 2 * MARGIN) * known.stride + MARGIN + WORD
    list_offsets(known.offsets, known.stride)
    cdef uint8_t* grids = <uint8_t*>allocate_zeroed(arena, 4 * known.size)
    cdef int* stacks = <int*>allocate(arena, 3 * cells * sizeof(int))
    known.clues = <Clue*>allocate(arena, cells * sizeof(Clue))
    if grids == NULL or stacks == NULL or known.clues == NULL:
        return OUT_OF_MEMORY
    known.verdicts = grids
    known.undecided = grids + known.size
    known.needs = <int8_t*>grids + 2 * known.size
    known.waiting = grids + 3 * known.size
    known.for_single.spots = stacks
    known.for_pair.spots = stacks + cells
    known.proved_safe.spots = stacks + 2 * cells
    return OK


cdef inline void look_again(Knowledge* known, int spot) noexcept nogil:
    if not known.waiting[spot] & FOR_SINGLE:
        known.waiting[spot] |= FOR_SINGLE
        push(&known.for_single, spot)


cdef void read_clue_row(
    const uint8_t* verdicts, const int* offsets, int width, const uint8_t* cells,
    uint8_t* undecided, int8_t* needs,
) noexcept nogil:
    """Without branches, so that the compiler does sixteen cells at a time."""
    cdef uint8_t masks[256]
    cdef uint8_t mines[256]
    cdef uint8_t verdict, opened
    cdef Py_ssize_t neighbour, x
    for x in range(width):
        masks[x] = mines[x] = 0
        for neighbour in range(8):
            verdict = verdicts[x + offsets[neighbour]]
            masks[x] |= 1 << neighbour if verdict == <uint8_t>UNDECIDED else 0
            mines[x] += verdict == <uint8_t>MINE
    for x in range(width):
        opened = 255 if cells[x] < <uint8_t>HIDDEN else 0
        undecided[x] = masks[x] & opened
        needs[x] = <int8_t>((cells[x] - mines[x]) & opened)


cdef void look_at_every_clue(Knowledge* known) noexcept nogil:
    """As `look_again` does, but without branches."""
    cdef const uint8_t* undecided = known.undecided
    cdef const int8_t* needs = known.needs
    cdef uint8_t* waiting = known.waiting
    cdef int* spots = known.for_single.spots
    cdef int spot, count = 0, end = spot_of(known, known.width, known.height - 1)
    for spot in range(known.origin, end):
        waiting[spot] = FOR_SINGLE if undecided[spot] | needs[spot] else 0
    for spot in range(known.origin, end):
        spots[count] = spot
        count += waiting[spot]
    known.for_single.count = count


cdef void read_position(Knowledge* known, const uint8_t* cells, bint trust_flags) noexcept nogil:
    cdef int x, y, first, width = known.width, hidden = 0, mines = 0
    cdef uint8_t unopened, flag_means = MINE if trust_flags else UNDECIDED
    cdef uint8_t* row
    cdef const uint8_t* given
    memset(known.verdicts, OUTSIDE, known.size)
    memset(known.undecided, 0, 3 * known.size)
    known.for_single.count = known.for_pair.count = known.proved_safe.count = 0
    known.contradicted = False
    for y in range(known.height):
        row = known.verdicts + spot_of(known, 0, y)
        if cells == NULL:
            memset(row, UNDECIDED, width)
            hidden += width
            continue
        given = cells + y * width
        for x in range(width):
            unopened = flag_means if given[x] == FLAG else <uint8_t>OUTSIDE if given[x] == VOID else 0
            row[x] = <uint8_t>OPENED if given[x] < HIDDEN else unopened
            hidden += row[x] == <uint8_t>UNDECIDED
            mines += row[x] == <uint8_t>MINE
    known.undecided_cells = hidden
    known.known_mines = mines
    if cells == NULL:
        return
    for y in range(known.height):
        first = spot_of(known, 0, y)
        read_clue_row(
            known.verdicts + first, known.offsets, width, cells + y * width,
            known.undecided + first, known.needs + first,
        )
    look_at_every_clue(known)


cdef void copy_knowledge(Knowledge* copy, const Knowledge* original) noexcept nogil:
    memcpy(copy.verdicts, original.verdicts, 4 * original.size)
    memcpy(copy.proved_safe.spots, original.proved_safe.spots, original.proved_safe.count * sizeof(int))
    copy.proved_safe.count = original.proved_safe.count
    copy.for_single.count = copy.for_pair.count = 0
    copy.undecided_cells = original.undecided_cells
    copy.known_mines = original.known_mines
    copy.contradicted = False


cdef void take_from_clues(Knowledge* known, int spot, bint is_mine) noexcept nogil:
    cdef uint8_t* undecided = known.undecided
    cdef int neighbour, clue
    for neighbour in range(8):
        clue = spot + known.offsets[neighbour]
        if undecided[clue] & 128 >> neighbour:
            undecided[clue] ^= 128 >> neighbour
            known.needs[clue] -= is_mine
            if undecided[clue] | known.needs[clue]:
                look_again(known, clue)


cdef void decide(Knowledge* known, int spot, Verdict verdict) noexcept nogil:
    known.verdicts[spot] = verdict
    known.undecided_cells -= 1
    if verdict == MINE:
        known.known_mines += 1
    else:
        push(&known.proved_safe, spot)
    take_from_clues(known, spot, verdict == MINE)


cdef void open_cell(Knowledge* known, int spot, int number) noexcept nogil:
    """The cell must be proved safe, or decided so by a guess."""
    cdef int neighbour, undecided = 0
    cdef uint8_t verdict
    for neighbour in range(8):
        verdict = known.verdicts[spot + known.offsets[neighbour]]
        undecided |= (verdict == UNDECIDED) << neighbour
        number -= verdict == MINE
    known.verdicts[spot] = OPENED
    known.undecided[spot] = undecided
    known.needs[spot] = number
    if undecided | number:
        look_again(known, spot)


cdef inline void decide_neighbours(Knowledge* known, int spot, unsigned mask, Verdict verdict) noexcept nogil:
    while mask:
        decide(known, spot + known.offsets[lowest_bit(mask)], verdict)
        mask &= mask - 1


cdef void apply_deductions(Knowledge* known, const Deductions* found) noexcept nogil:
    cdef int index
    if found.interior != UNDECIDED:
        for index in range(known.size):
            if known.verdicts[index] == UNDECIDED and not touches_clue(known, index):
                decide(known, index, found.interior)
    for index in range(found.safe_count):
        decide(known, known.origin + found.safe_cells[index], SAFE)
    for index in range(found.mine_count):
        decide(known, known.origin + found.mine_cells[index], MINE)


cdef void close_under_single(Knowledge* known) noexcept nogil:
    cdef int spot
    cdef Outcome outcome
    while known.for_single.count:
        spot = pop_changed(known)
        outcome = single_rule(known.undecided[spot], known.needs[spot])
        if outcome == DEDUCTION:
            decide_neighbours(known, spot, known.undecided[spot], MINE if known.needs[spot] else SAFE)
        elif outcome == CONFLICT:
            known.contradicted = True
        elif known.undecided[spot] and not known.waiting[spot]:
            known.waiting[spot] = FOR_PAIR
            push(&known.for_pair, spot)


cdef inline bint apply_to_pair(Knowledge* known, int one, int other, int dx, int dy) noexcept nogil:
    cdef Pair pair
    cdef int lead = known.needs[one] - known.needs[other]
    cdef Outcome outcome = pair_rule(known.undecided[one], known.undecided[other], lead, dx, dy, &pair)
    if outcome == DEDUCTION:
        decide_neighbours(known, one, pair.first_own, MINE if pair.first_is_richer else SAFE)
        decide_neighbours(known, other, pair.second_own, SAFE if pair.first_is_richer else MINE)
    elif outcome == CONFLICT:
        known.contradicted = True
    return outcome == DEDUCTION


cdef bint apply_a_pair(Knowledge* known) noexcept nogil:
    cdef int spot, other, dx, dy
    while known.for_pair.count:
        spot = known.for_pair.spots[known.for_pair.count - 1]
        if known.undecided[spot]:
            for dy in range(-2, 3):
                for dx in range(-2, 3):
                    other = spot + dy * known.stride + dx
                    # A clue that still waits will meet this one in its own turn.
                    if known.undecided[other] and not known.waiting[other]:
                        if apply_to_pair(known, spot, other, dx, dy):
                            return True
        known.waiting[pop(&known.for_pair)] = 0
    return False


cdef void close_under_pair(Knowledge* known) noexcept nogil:
    close_under_single(known)
    while not known.contradicted and apply_a_pair(known):
        close_under_single(known)


cdef void list_clues(Knowledge* known) noexcept nogil:
    cdef int x, y, first, column, start, count = 0
    cdef uint64_t word
    for y in range(known.height):
        first = spot_of(known, 0, y)
        for column in range((known.width + WORD - 1) // WORD):
            start = column * WORD
            memcpy(&word, known.undecided + first + start, WORD)
            if not word:
                continue
            for x in range(start, min(start + WORD, known.width)):
                if known.undecided[first + x]:
                    known.clues[count] = Clue(x, y, known.undecided[first + x], known.needs[first + x])
                    count += 1
    known.clue_count = count


cdef void list_some_clues(Knowledge* known, const int* spots, int count) noexcept nogil:
    cdef int x, y, spot
    known.clue_count = 0
    for spot in spots[:count]:
        if known.undecided[spot]:
            x, y = cell_at(known, spot)
            known.clues[known.clue_count] = Clue(x, y, known.undecided[spot], known.needs[spot])
            known.clue_count += 1
