# The `single` and `pair` rules, one deduction at a time and with the clues that make it.

from libc.stdint cimport uint8_t

from solver_core.kernels.bits cimport count_bits
from solver_core.kernels.explain.sheet cimport (
    ADJACENT_PAIRS,
    BOTTOM_ROW,
    COMPONENTS,
    LEFT_COLUMN,
    MIDDLE_COLUMN,
    MIDDLE_ROW,
    RIGHT_COLUMN,
    SINGLES,
    TOP_ROW,
    WALLS,
    Search,
    Sheet,
    drop_newest,
    newest,
    settle,
)


cdef enum Outcome:
    NOTHING
    DEDUCTION
    CONFLICT


cdef struct Finding:
    int count
    int clues[4]
    # For one or two clues: the first one's neighbours that are mines, and the last one's that are safe.
    uint8_t mines
    uint8_t safe
    int looks  # at a clue, for the Meter


cdef inline Outcome try_single(const Sheet* sheet, int clue, Finding* finding) noexcept nogil:
    cdef uint8_t undecided = sheet.undecided[clue]
    cdef int need = sheet.need[clue], room = count_bits(undecided)
    finding.count = 1
    finding.clues[0] = clue
    finding.mines = undecided if need == room else 0
    finding.safe = undecided if need == 0 else 0
    if not 0 <= need <= room:
        return CONFLICT
    return DEDUCTION if finding.mines | finding.safe else NOTHING


cdef inline uint8_t seen_from(int dx, int dy) noexcept nogil:
    """The neighbours of a cell that also touch the cell at this offset."""
    cdef int columns = LEFT_COLUMN * (dx <= 0) | MIDDLE_COLUMN * (-1 <= dx <= 1) | RIGHT_COLUMN * (dx >= 0)
    cdef int rows = TOP_ROW * (dy <= 0) | MIDDLE_ROW * (-1 <= dy <= 1) | BOTTOM_ROW * (dy >= 0)
    return columns & rows


cdef inline Outcome try_pair(const Sheet* sheet, int richer, int dx, int dy, Finding* finding) noexcept nogil:
    """The shared cells hold no more than the poorer clue needs; the richer one's own cells hold the rest.

    If that fills them, the poorer clue's own cells are safe. Once `single` is stuck, two clues give no more.
    """
    cdef int poorer = richer + dy * sheet.stride + dx
    finding.mines = sheet.undecided[richer] & ~seen_from(dx, dy)
    finding.safe = sheet.undecided[poorer] & ~seen_from(-dx, -dy)
    cdef int spare = count_bits(finding.mines) - (sheet.need[richer] - sheet.need[poorer])
    if spare > 0:
        return NOTHING
    finding.count = 2
    finding.clues[0] = richer
    finding.clues[1] = poorer
    if spare < 0:
        return CONFLICT
    return DEDUCTION if finding.mines | finding.safe else NOTHING


cdef inline Outcome try_pairs(
    const Sheet* sheet, int clue, bint adjacent_only, Outcome sought, Finding* finding
) noexcept nogil:
    """Stops at the first pair with this clue whose outcome is at least `sought`."""
    cdef int dx, dy, other, reach = 1 if adjacent_only else 2
    cdef Outcome outcome
    for dy in range(-reach, reach + 1):
        for dx in range(-reach, reach + 1):
            other = clue + dy * sheet.stride + dx
            if not sheet.undecided[other] or other == clue or (adjacent_only and dx and dy):
                continue
            if sheet.undecided[clue] & seen_from(dx, dy):
                outcome = try_pair(sheet, clue, dx, dy, finding)
                if outcome < sought:
                    outcome = try_pair(sheet, other, -dx, -dy, finding)
                if outcome >= sought:
                    return outcome
    return NOTHING


cdef inline bint is_wall(const Sheet* sheet, int first, int step, int length) noexcept nogil:
    """A 1, one or two 2s and a 1 in a line, where the 2s have three cells each, all on one side."""
    cdef int second = first + step, last = first + (length - 1) * step
    cdef uint8_t side = sheet.undecided[second]
    if sheet.need[first] != 1 or sheet.need[last] != 1:
        return False
    if sheet.need[second] != 2 or sheet.need[last - step] != 2 or sheet.undecided[last - step] != side:
        return False
    return side in (TOP_ROW, BOTTOM_ROW) if step == 1 else side in (LEFT_COLUMN, RIGHT_COLUMN)


cdef inline Outcome try_walls(const Sheet* sheet, int clue, Finding* finding) noexcept nogil:
    cdef int axis, step, length, place, i
    for axis in range(2):
        step = sheet.stride if axis else 1
        for length in range(3, 5):
            for place in range(length):
                if is_wall(sheet, clue - place * step, step, length):
                    finding.count = length
                    for i in range(length):
                        finding.clues[i] = clue + (i - place) * step
                    return DEDUCTION
    return NOTHING


cdef inline Outcome find_easiest(Sheet* sheet, Finding* finding) noexcept nogil:
    """Walls come before the pairs that they are made of, which would hide the pattern."""
    cdef Outcome outcome = NOTHING
    cdef int search, clue
    for search in range(<int>COMPONENTS):
        while sheet.lengths[search]:
            clue = newest(sheet, <Search>search)
            finding.looks += 1
            if search == SINGLES:
                outcome = try_single(sheet, clue, finding)
            elif sheet.undecided[clue] and search == WALLS:
                outcome = try_walls(sheet, clue, finding)
            elif sheet.undecided[clue]:
                outcome = try_pairs(sheet, clue, search == ADJACENT_PAIRS, DEDUCTION, finding)
            if outcome != NOTHING:
                return outcome
            drop_newest(sheet, <Search>search)
    return NOTHING


cdef inline Outcome close_under_pair(Sheet* sheet, Finding* finding) noexcept nogil:
    """For a sheet that does not search for walls. After a conflict, `finding` says where it showed."""
    cdef Outcome outcome = find_easiest(sheet, finding)
    cdef int i
    while outcome == DEDUCTION:
        for i in range(8):
            if finding.mines >> i & 1:
                settle(sheet, finding.clues[0] + sheet.around[i], True)
            if finding.safe >> i & 1:
                settle(sheet, finding.clues[finding.count - 1] + sheet.around[i], False)
        outcome = find_easiest(sheet, finding)
    return outcome


cdef inline bint find_plain_conflict(const Sheet* sheet, int size, Finding* finding) noexcept nogil:
    """The first clue that cannot be met, or else the first two that cannot both be, with nothing deduced."""
    cdef int clue
    for clue in range(size):
        if (sheet.undecided[clue] or sheet.need[clue]) and try_single(sheet, clue, finding) == CONFLICT:
            return True
    for clue in range(size):
        if sheet.undecided[clue]:
            finding.looks += 3
            if try_pairs(sheet, clue, False, CONFLICT, finding) == CONFLICT:
                return True
    return False
