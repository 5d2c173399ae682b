# A sheet holds, for each clue, which of its neighbours are undecided and how many mines they must hold.
#
# Cells are indices into a grid with a blank margin, so no search checks for an edge. A clue that changes
# joins one worklist for each kind of search, and a search looks at nothing else: all of them together
# take time in proportion to the cells decided.

from libc.stdint cimport int8_t, uint8_t

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed


cdef enum:
    MARGIN = 3  # from one end of a 1-2-2-1 to the other

    # Neighbours are bits in reading order.
    TOP_ROW = 0x07
    MIDDLE_ROW = 0x18
    BOTTOM_ROW = 0xE0
    LEFT_COLUMN = 0x29
    MIDDLE_COLUMN = 0x42
    RIGHT_COLUMN = 0x94


cdef enum Search:
    SINGLES
    WALLS
    ADJACENT_PAIRS
    PAIRS
    COMPONENTS
    SEARCHES


cdef enum:
    EVERY_SEARCH = 0x1F
    CHANGED = 0x20  # since its component was last examined
    GATHERED = 0x40


cdef struct Sheet:
    int stride
    int around[8]
    uint8_t* undecided  # both are 0 where there is no clue
    int8_t* need
    uint8_t* marks  # a bit for each worklist that holds the clue, CHANGED and GATHERED
    uint8_t searches  # a bit for each worklist in use
    int* worklists[5]
    int lengths[5]


cdef inline bint open_sheet(Sheet* sheet, Arena* arena, int stride, int size, int searches) noexcept nogil:
    cdef int i, place
    sheet.stride = stride
    sheet.searches = searches
    for i in range(8):
        place = i + (i >= 4)
        sheet.around[i] = (place // 3 - 1) * stride + place % 3 - 1
    for i in range(<int>SEARCHES):
        sheet.lengths[i] = 0
        if searches >> i & 1:
            sheet.worklists[i] = <int*>allocate(arena, size * sizeof(int))
            if sheet.worklists[i] == NULL:
                return False
    sheet.undecided = <uint8_t*>allocate_zeroed(arena, size)
    sheet.need = <int8_t*>allocate_zeroed(arena, size)
    sheet.marks = <uint8_t*>allocate_zeroed(arena, size)
    return sheet.undecided != NULL and sheet.need != NULL and sheet.marks != NULL


cdef inline void write_clue(Sheet* sheet, int clue, uint8_t undecided, int need) noexcept nogil:
    cdef int search
    sheet.undecided[clue] = undecided
    sheet.need[clue] = need
    if undecided == 0 and need == 0:
        return
    for search in range(<int>SEARCHES):
        if (sheet.searches & ~sheet.marks[clue]) >> search & 1:
            sheet.worklists[search][sheet.lengths[search]] = clue
            sheet.lengths[search] += 1
    sheet.marks[clue] |= sheet.searches | CHANGED


cdef inline int newest(const Sheet* sheet, Search search) noexcept nogil:
    """Taking the newest clue first keeps the reasoning in one place, as a person would."""
    return sheet.worklists[<int>search][sheet.lengths[<int>search] - 1]


cdef inline void drop_newest(Sheet* sheet, Search search) noexcept nogil:
    sheet.marks[newest(sheet, search)] &= ~(1 << <int>search)
    sheet.lengths[<int>search] -= 1


cdef inline void settle(Sheet* sheet, int cell, bint is_mine) noexcept nogil:
    """Takes a decided cell out of the clues around it."""
    cdef int i, clue
    for i in range(8):
        clue = cell - sheet.around[i]
        if sheet.undecided[clue] >> i & 1:
            write_clue(sheet, clue, sheet.undecided[clue] & ~(1 << i), sheet.need[clue] - is_mine)


cdef inline bint touches_clue(const Sheet* sheet, int cell) noexcept nogil:
    cdef int i
    for i in range(8):
        if sheet.undecided[cell - sheet.around[i]] >> i & 1:
            return True
    return False


cdef inline int gather_around(Sheet* sheet, int cell, int* clues, int count) noexcept nogil:
    cdef int i, clue
    for i in range(8):
        clue = cell - sheet.around[i]
        if sheet.undecided[clue] >> i & 1 and not sheet.marks[clue] & GATHERED:
            sheet.marks[clue] |= GATHERED
            clues[count] = clue
            count += 1
    return count


cdef inline int gather_nearest(Sheet* sheet, int start, int limit, int* clues) noexcept nogil:
    """Lists up to `limit` clues of the component of a clue or an undecided cell, nearest first."""
    cdef int i, count = 1, done = 0
    if sheet.undecided[start]:
        clues[0] = start
        sheet.marks[start] |= GATHERED
    else:
        count = gather_around(sheet, start, clues, 0)
    while done < count < limit:
        for i in range(8):
            if sheet.undecided[clues[done]] >> i & 1:
                count = gather_around(sheet, clues[done] + sheet.around[i], clues, count)
        done += 1
    for i in range(count):
        sheet.marks[clues[i]] &= ~GATHERED
    return min(count, limit)


cdef inline int gather_changed_component(Sheet* sheet, int size, int* clues) noexcept nogil:
    """Lists the clues of a component that has changed since it was last listed; none if there is none."""
    cdef int i, clue, count
    while sheet.lengths[<int>COMPONENTS]:
        clue = newest(sheet, COMPONENTS)
        drop_newest(sheet, COMPONENTS)
        if sheet.undecided[clue] and sheet.marks[clue] & CHANGED:
            count = gather_nearest(sheet, clue, size, clues)
            for i in range(count):
                sheet.marks[clues[i]] &= ~CHANGED
            return count
    return 0
