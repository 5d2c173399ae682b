# What the player has seen and proved so far. With a layout, a cell is opened as soon as it is proved safe.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.explain.sheet cimport EVERY_SEARCH, MARGIN, Sheet, open_sheet, settle, write_clue


cdef enum:  # 0 to 8 are opened cells, and the first three are as in board.py
    HIDDEN = 9
    FLAG = 10
    VOID = 11
    KNOWN_MINE
    KNOWN_SAFE  # the margin too


cdef struct View:
    Sheet sheet
    int size
    uint8_t* cells
    uint8_t* layout  # NULL for a position
    int* spare  # room for every cell
    int undecided_cells
    int known_mines


cdef inline int index_of(const View* view, int x, int y) noexcept nogil:
    return (y + MARGIN) * view.sheet.stride + x + MARGIN


cdef inline void read_clue(View* view, int clue) noexcept nogil:
    cdef int i, undecided = 0, need = view.cells[clue]
    for i in range(8):
        undecided |= (view.cells[clue + view.sheet.around[i]] == HIDDEN) << i
        need -= view.cells[clue + view.sheet.around[i]] == KNOWN_MINE
    write_clue(&view.sheet, clue, undecided, need)


cdef inline bint open_view(
    View* view, Arena* arena, int width, int height, const uint8_t* position, bint trust_flags
) noexcept nogil:
    cdef int x, y, cell
    view.size = (width + MARGIN) * (height + 2 * MARGIN) + MARGIN
    view.cells = <uint8_t*>allocate(arena, view.size)
    view.spare = <int*>allocate(arena, view.size * sizeof(int))
    if view.cells == NULL or view.spare == NULL:
        return False
    if not open_sheet(&view.sheet, arena, width + MARGIN, view.size, EVERY_SEARCH):
        return False
    memset(view.cells, KNOWN_SAFE, view.size)
    for y in range(height):
        for x in range(width):
            cell = position[y * width + x]
            if cell == FLAG:
                cell = KNOWN_MINE if trust_flags else HIDDEN
            view.cells[index_of(view, x, y)] = cell
            view.undecided_cells += cell == HIDDEN
            view.known_mines += cell == KNOWN_MINE
    for cell in range(view.size - 1, -1, -1):  # backwards, so that the reasoning starts at the top left
        if view.cells[cell] < HIDDEN:
            read_clue(view, cell)
    return True


cdef inline bint lay_mines(
    View* view, Arena* arena, int width, int height, const uint8_t* mines
) noexcept nogil:
    cdef int x, y
    view.layout = <uint8_t*>allocate_zeroed(arena, view.size)
    if view.layout == NULL:
        return False
    for y in range(height):
        for x in range(width):
            view.layout[index_of(view, x, y)] = mines[y * width + x]
    return True


cdef inline void decide_cell(View* view, int cell, bint is_mine) noexcept nogil:
    view.cells[cell] = KNOWN_MINE if is_mine else KNOWN_SAFE
    view.undecided_cells -= 1
    view.known_mines += is_mine
    settle(&view.sheet, cell, is_mine)


cdef inline void open_cell(View* view, int cell) noexcept nogil:
    """Shows the number of a cell that was just decided, and floods from it if that is 0."""
    cdef int i, number, near, waiting = 1
    view.spare[0] = cell
    while waiting:
        waiting -= 1
        cell = view.spare[waiting]
        number = 0
        for i in range(8):
            number += view.layout[cell + view.sheet.around[i]]
        view.cells[cell] = number
        for i in range(0 if number else 8):
            near = cell + view.sheet.around[i]
            if view.cells[near] == HIDDEN:
                decide_cell(view, near, False)
                view.spare[waiting] = near
                waiting += 1
        read_clue(view, cell)
