from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY
from solver_core.kernels.cells cimport FLAG, HIDDEN, VOID, is_clue, number_in
from solver_core.kernels.clues cimport (
    CONFLICT,
    DEDUCTION,
    Outcome,
    Pair,
    Partners,
    next_partner,
    open_partner_list,
    pair_rule,
    single_rule,
)
from solver_core.kernels.exact.frontier cimport MINE, OPENED, SAFE, UNDECIDED
from solver_core.kernels.grid cimport (
    Around, around_in_table, around_of, around_square, cell_at, is_square, spot_of,
)


cdef enum:
    BYTES_PER_SPOT = 5  # in the four arrays, which are one block
    WORD = 8  # bytes: arrays are scanned a word at a time
    BLOCK = 240  # spots: a multiple of sixteen, which a byte can count


cdef Ending open_knowledge(Knowledge* known, Arena* arena, const Grid* grid) noexcept nogil:
    cdef int cells = grid.width * grid.height
    cdef uint8_t* arrays = <uint8_t*>allocate_zeroed(arena, BYTES_PER_SPOT * grid.size)
    cdef int* stacks = <int*>allocate(arena, 3 * cells * sizeof(int))
    known.grid = grid[0]
    known.clues = <Clue*>allocate(arena, cells * sizeof(Clue))
    if not (arrays and stacks and known.clues and open_partner_list(&known.partner_list, arena, grid)):
        return OUT_OF_MEMORY
    known.undecided = <Mask*>arrays
    known.verdicts = arrays + 2 * grid.size
    known.needs = <int8_t*>arrays + 3 * grid.size
    known.waiting = arrays + 4 * grid.size
    known.for_single.spots = stacks
    known.for_pair.spots = stacks + cells
    known.proved_safe.spots = stacks + 2 * cells
    return OK


cdef inline void look_again(Knowledge* known, int spot) noexcept nogil:
    if not known.waiting[spot] & FOR_SINGLE:
        known.waiting[spot] |= FOR_SINGLE
        push(&known.for_single, spot)


# Reading squares has no branches, so that the compiler does sixteen cells at a time. It goes through
# the margins too, in blocks whose results are local, so that the compiler knows that nothing overlaps.


cdef void count_marked(const uint8_t* marks, int stride, int length, uint8_t* counts) noexcept nogil:
    """For each of a block's spots, the sum of the marks in the 3x3 around it."""
    cdef uint8_t columns[BLOCK + 2]
    cdef Py_ssize_t at
    for at in range(length + 2):
        columns[at] = marks[at - 1 - stride] + marks[at - 1] + marks[at - 1 + stride]
    for at in range(length):
        counts[at] = columns[at] + columns[at + 1] + columns[at + 2]


cdef inline int end_of(const Knowledge* known) noexcept nogil:
    return spot_of(&known.grid, known.grid.width, known.grid.height - 1)


cdef inline int pieces_of(const Knowledge* known, int length) noexcept nogil:
    return (end_of(known) - known.grid.origin + length - 1) // length


cdef void read_cells(Knowledge* known, const uint8_t* cells, bint trust_flags) noexcept nogil:
    """Sets the verdicts, and leaves the position's own values in `needs`."""
    cdef uint8_t unopened, flag_means = MINE if trust_flags else UNDECIDED
    cdef uint8_t* verdicts = known.verdicts
    cdef uint8_t* given = <uint8_t*>known.needs
    cdef Py_ssize_t y, spot, size = known.grid.size
    memset(given, VOID, size)
    for y in range(known.grid.height):
        if cells == NULL:
            memset(given + spot_of(&known.grid, 0, y), HIDDEN, known.grid.width)
        else:
            memcpy(given + spot_of(&known.grid, 0, y), cells + y * known.grid.width, known.grid.width)
    if cells == NULL and known.grid.voids != NULL:
        for spot in range(known.grid.width * known.grid.height):
            if known.grid.voids[spot]:
                given[spot_of(&known.grid, spot % known.grid.width, spot // known.grid.width)] = VOID
    for spot in range(size):
        unopened = flag_means if given[spot] == FLAG else <uint8_t>OUTSIDE if given[spot] == VOID else 0
        verdicts[spot] = <uint8_t>OPENED if is_clue(given[spot]) else unopened


cdef void mark_plain_mines(Knowledge* known) noexcept nogil:
    """The neighbours of each number that has no more unopened ones than it shows: most known mines."""
    cdef uint8_t counts[BLOCK]
    cdef uint8_t* verdicts = known.verdicts
    cdef const uint8_t* given = <uint8_t*>known.needs
    cdef uint8_t* unopened = <uint8_t*>known.undecided  # both arrays are free until the clues are read
    cdef uint8_t* is_full = known.waiting
    cdef Py_ssize_t at, block, start, length, size = known.grid.size, end = end_of(known)
    for at in range(size):
        unopened[at] = verdicts[at] < <uint8_t>OPENED
    memset(is_full, 0, size)
    for block in range(pieces_of(known, BLOCK)):
        start = known.grid.origin + block * BLOCK
        length = min(end - start, BLOCK)
        count_marked(unopened + start, known.grid.stride, length, counts)
        for at in range(length):
            is_full[start + at] = (given[start + at] == counts[at]) & (given[start + at] < HIDDEN)
    for block in range(pieces_of(known, BLOCK)):
        start = known.grid.origin + block * BLOCK
        length = min(end - start, BLOCK)
        count_marked(is_full + start, known.grid.stride, length, counts)
        for at in range(length):
            verdicts[start + at] |= <uint8_t>MINE if (counts[at] != 0) & unopened[start + at] else 0


cdef void read_clue_block(Knowledge* known, Py_ssize_t start, Py_ssize_t length) noexcept nogil:
    cdef uint8_t masks[BLOCK]
    cdef uint8_t mines[BLOCK]
    cdef const uint8_t* verdicts = known.verdicts + start
    cdef const int* offsets = known.grid.offsets
    cdef Mask* undecided = known.undecided + start
    cdef uint8_t* needs = <uint8_t*>known.needs + start
    cdef uint8_t* waiting = known.waiting + start
    cdef uint8_t verdict, opened, hidden_count = 0, mine_count = 0
    cdef Py_ssize_t neighbour, at
    for at in range(length):
        masks[at] = mines[at] = 0
        for neighbour in range(8):
            verdict = verdicts[at + offsets[neighbour]]
            masks[at] |= 1 << neighbour if verdict == <uint8_t>UNDECIDED else 0
            mines[at] += verdict == <uint8_t>MINE
    for at in range(length):
        hidden_count += verdicts[at] == <uint8_t>UNDECIDED
        mine_count += verdicts[at] == <uint8_t>MINE
    for at in range(length):
        opened = 255 if needs[at] < <uint8_t>HIDDEN else 0
        masks[at] &= opened
        needs[at] = (needs[at] - mines[at]) & opened
        waiting[at] = FOR_SINGLE if masks[at] | needs[at] else 0
    for at in range(length):
        undecided[at] = masks[at]
    known.undecided_cells += hidden_count
    known.known_mines += mine_count


cdef inline void forget_clues(Knowledge* known) noexcept nogil:
    known.undecided_cells = known.known_mines = known.for_pair.count = known.proved_safe.count = 0
    known.contradicted = False
    memset(known.undecided, 0, known.grid.size * sizeof(Mask))
    memset(known.waiting, 0, known.grid.size)


cdef void read_clues(Knowledge* known) noexcept nogil:
    """Follows `read_cells`. Every clue that is not met then waits, as after `look_again`."""
    cdef const uint8_t* waiting = known.waiting
    cdef int* spots = known.for_single.spots
    cdef uint64_t word
    cdef Py_ssize_t spot, piece, start, end = end_of(known), count = 0
    forget_clues(known)
    memset(known.needs, 0, known.grid.origin)
    memset(known.needs + end, 0, known.grid.size - end)
    for piece in range(pieces_of(known, BLOCK)):
        start = known.grid.origin + piece * BLOCK
        read_clue_block(known, start, min(end - start, BLOCK))
    for piece in range(pieces_of(known, WORD)):
        start = known.grid.origin + piece * WORD
        memcpy(&word, waiting + start, WORD)
        if word:
            for spot in range(start, start + WORD):
                spots[count] = spot
                count += waiting[spot]
    known.for_single.count = count


cdef void read_by_table(Knowledge* known) noexcept nogil:
    """In place of `read_clues`, off the square grid. It starts from the unopened cells, which are the fewer
    late in a game. Each gives its bit to the cells around it, and only clues then keep theirs."""
    cdef const uint8_t* verdicts = known.verdicts
    cdef Mask* undecided = known.undecided
    cdef uint8_t* needs = <uint8_t*>known.needs
    cdef uint8_t* waiting = known.waiting
    cdef Py_ssize_t spot, slot, size = known.grid.size, count = 0
    cdef Around around
    forget_clues(known)
    for spot in range(size):
        needs[spot] = number_in(needs[spot])
    for spot in range(size):
        if verdicts[spot] == UNDECIDED:
            around = around_in_table(&known.grid, spot)
            known.undecided_cells += 1
            for slot in range(around.count):
                undecided[spot + around.steps[slot]] |= around.reverses[slot]
        elif verdicts[spot] == MINE:
            around = around_in_table(&known.grid, spot)
            known.known_mines += 1
            for slot in range(around.count):
                needs[spot + around.steps[slot]] -= 1
    for spot in range(size):
        undecided[spot] = undecided[spot] if verdicts[spot] == <uint8_t>OPENED else 0
    for spot in range(size):
        needs[spot] = needs[spot] if verdicts[spot] == <uint8_t>OPENED else 0
    for spot in range(size):
        waiting[spot] = FOR_SINGLE if undecided[spot] | needs[spot] else 0
    for spot in range(known.grid.origin, end_of(known)):
        known.for_single.spots[count] = spot
        count += waiting[spot]
    known.for_single.count = count


cdef void read_position(Knowledge* known, const uint8_t* cells, bint trust_flags) noexcept nogil:
    read_cells(known, cells, trust_flags)
    if is_square(&known.grid):
        read_clues(known)
    else:
        read_by_table(known)


cdef void read_with_plain_mines(Knowledge* known, const uint8_t* cells, bint trust_flags) noexcept nogil:
    if not is_square(&known.grid):
        read_position(known, cells, trust_flags)
        return
    read_cells(known, cells, trust_flags)
    mark_plain_mines(known)
    read_clues(known)


cdef void copy_knowledge(Knowledge* copy, const Knowledge* original) noexcept nogil:
    memcpy(copy.undecided, original.undecided, BYTES_PER_SPOT * original.grid.size)
    memcpy(copy.proved_safe.spots, original.proved_safe.spots, original.proved_safe.count * sizeof(int))
    copy.proved_safe.count = original.proved_safe.count
    copy.for_single.count = copy.for_pair.count = 0
    copy.undecided_cells = original.undecided_cells
    copy.known_mines = original.known_mines
    copy.contradicted = False


cdef inline void take_from_clue(Knowledge* known, int clue, Mask cell, bint is_mine) noexcept nogil:
    cdef Mask mask = known.undecided[clue] ^ cell
    cdef int8_t need = known.needs[clue] - is_mine
    known.undecided[clue], known.needs[clue] = mask, need
    if mask | need:
        look_again(known, clue)


cdef inline unsigned clues_that_count(const Mask* centre, Around around) noexcept nogil:
    """A mask of the clues that have the cell in theirs. The processor could not predict a branch for each."""
    cdef unsigned clues = 0
    cdef int slot
    for slot in range(around.count - 1, -1, -1):
        clues = 2 * clues + (centre[around.steps[slot]] & around.reverses[slot] != 0)
    return clues


cdef void take_from_clues(Knowledge* known, int spot, bint is_mine) noexcept nogil:
    cdef const Mask* undecided = known.undecided + spot
    cdef Around around = around_of(&known.grid, spot)
    cdef unsigned slot, clues
    if is_square(&known.grid):
        clues = clues_that_count(undecided, around_square(&known.grid))
    else:
        clues = clues_that_count(undecided, around)
    while clues:
        slot = lowest_bit(clues)
        clues &= clues - 1
        take_from_clue(known, spot + around.steps[slot], around.reverses[slot], is_mine)


cdef void decide(Knowledge* known, int spot, Verdict verdict) noexcept nogil:
    known.verdicts[spot] = verdict
    known.undecided_cells -= 1
    if verdict == MINE:
        known.known_mines += 1
    else:
        push(&known.proved_safe, spot)
    take_from_clues(known, spot, verdict == MINE)


cdef inline void open_among(Knowledge* known, int spot, int number, Around around) noexcept nogil:
    cdef int slot, undecided = 0
    cdef uint8_t verdict
    for slot in range(around.count):
        verdict = known.verdicts[spot + around.steps[slot]]
        undecided |= (verdict == UNDECIDED) << slot
        number -= verdict == MINE
    known.verdicts[spot] = OPENED
    known.undecided[spot] = undecided
    known.needs[spot] = number
    if undecided | number:
        look_again(known, spot)


cdef void open_cell(Knowledge* known, int spot, int number) noexcept nogil:
    """The cell must be proved safe, or decided so by a guess."""
    if is_square(&known.grid):
        open_among(known, spot, number, around_square(&known.grid))
    else:
        open_among(known, spot, number, around_in_table(&known.grid, spot))


cdef void apply_deductions(Knowledge* known, const Deductions* found) noexcept nogil:
    cdef int index
    if found.interior != UNDECIDED:
        for index in range(known.grid.size):
            if known.verdicts[index] == UNDECIDED and not touches_clue(known, index):
                decide(known, index, found.interior)
    for index in range(found.safe_count):
        decide(known, known.grid.origin + found.safe_cells[index], SAFE)
    for index in range(found.mine_count):
        decide(known, known.grid.origin + found.mine_cells[index], MINE)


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


cdef inline bint apply_to_pair(Knowledge* known, const Partners* partners) noexcept nogil:
    cdef Pair pair
    cdef Outcome outcome = pair_rule(known.undecided, known.needs, partners, &pair)
    if outcome == DEDUCTION:
        decide_neighbours(known, partners.centre, pair.first_own, MINE if pair.first_is_richer else SAFE)
        decide_neighbours(known, partners.other, pair.second_own, SAFE if pair.first_is_richer else MINE)
    elif outcome == CONFLICT:
        known.contradicted = True
    return outcome == DEDUCTION


cdef bint apply_a_pair(Knowledge* known) noexcept nogil:
    cdef Partners partners
    cdef int spot
    while known.for_pair.count:
        spot = known.for_pair.spots[known.for_pair.count - 1]
        if known.undecided[spot]:
            partners = partners_in(known, spot)
            while next_partner(&partners):
                # A clue that still waits will meet this one in its own turn.
                if not known.waiting[partners.other] and apply_to_pair(known, &partners):
                    return True
        known.waiting[pop(&known.for_pair)] = 0
    return False


cdef void close_under_pair(Knowledge* known) noexcept nogil:
    close_under_single(known)
    while not known.contradicted and apply_a_pair(known):
        close_under_single(known)


cdef void list_clues(Knowledge* known) noexcept nogil:
    cdef const Mask* undecided = known.undecided
    cdef const int8_t* needs = known.needs
    cdef Clue* clues = known.clues
    cdef int x, y, first, column, start, count = 0
    cdef uint64_t words[2]
    for y in range(known.grid.height):
        first = spot_of(&known.grid, 0, y)
        for column in range((known.grid.width + WORD - 1) // WORD):
            start = column * WORD
            memcpy(words, undecided + first + start, WORD * sizeof(Mask))
            if not words[0] | words[1]:
                continue
            for x in range(start, min(start + WORD, known.grid.width)):
                clues[count] = Clue(x, y, undecided[first + x], needs[first + x])
                count += undecided[first + x] != 0
    known.clue_count = count


cdef void list_some_clues(Knowledge* known, const int* spots, int count) noexcept nogil:
    cdef int x, y, spot
    known.clue_count = 0
    for spot in spots[:count]:
        if known.undecided[spot]:
            x, y = cell_at(&known.grid, spot)
            known.clues[known.clue_count] = Clue(x, y, known.undecided[spot], known.needs[spot])
            known.clue_count += 1


cdef bytes verdict_bytes(const Knowledge* known):
    """A verdict a cell, in reading order and without the margin."""
    cdef bytes verdicts = PyBytes_FromStringAndSize(NULL, known.grid.width * known.grid.height)
    cdef char* rows = PyBytes_AS_STRING(verdicts)
    cdef int y
    for y in range(known.grid.height):
        memcpy(rows + y * known.grid.width, known.verdicts + spot_of(&known.grid, 0, y), known.grid.width)
    return verdicts
