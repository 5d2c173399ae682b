# A *sheet* is a layout with some of its numbers shown. A cell that is no clue and touches none is *isolated*.
# Only the total can decide those, and only if they are all alike.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Ending, Meter
from solver_core.kernels.exact.frontier cimport UNDECIDED
from solver_core.kernels.grid cimport Grid, spot_of, steps_from
from solver_core.kernels.rate.rounds cimport Rounds, open_rounds

cdef struct Sheet:
    Rounds rounds  # has the mines, and the solver's state
    const Grid* grid
    bint has_total
    bint is_symmetric
    int* cells  # the spots of the board, in reading order
    int cell_count
    # By spot.
    uint8_t* is_clue
    uint8_t* clues_around
    int isolated[2]  # the safe cells, and the mines


cdef inline Ending open_sheet(Sheet* sheet, const Grid* grid, Meter* meter) noexcept nogil:
    """Close its `rounds` whatever this returns."""
    cdef int spot
    cdef Ending ending = open_rounds(&sheet.rounds, grid, meter)
    sheet.grid, sheet.cell_count = grid, 0
    sheet.cells = <int*>allocate(&sheet.rounds.arena, (grid.width * grid.height + 1) * sizeof(int))
    sheet.is_clue = <uint8_t*>allocate_zeroed(&sheet.rounds.arena, 2 * grid.size)
    if ending != OK or sheet.cells == NULL or sheet.is_clue == NULL:
        return OUT_OF_MEMORY
    sheet.clues_around = sheet.is_clue + grid.size
    for spot in range(grid.size):
        sheet.cells[sheet.cell_count] = spot
        sheet.cell_count += is_cell(sheet, spot)
    return OK


cdef inline bint is_cell(const Sheet* sheet, int spot) noexcept nogil:
    return sheet.rounds.unopened.verdicts[spot] == UNDECIDED


cdef inline int twin_of(const Sheet* sheet, int spot) noexcept nogil:
    """The cell that is a clue whenever this one is: its image under a half turn, or else itself."""
    cdef int last = spot_of(sheet.grid, sheet.grid.width - 1, sheet.grid.height - 1)
    return sheet.grid.origin + last - spot if sheet.is_symmetric else spot


cdef inline bint may_show(const Sheet* sheet, int spot) noexcept nogil:
    return not (sheet.rounds.mines[spot] or sheet.rounds.mines[twin_of(sheet, spot)])


cdef inline bint is_isolated(const Sheet* sheet, int spot) noexcept nogil:
    return is_cell(sheet, spot) & (not sheet.is_clue[spot]) & (not sheet.clues_around[spot])


cdef inline bint total_decides_isolated(const Sheet* sheet) noexcept nogil:
    """It is true if there is none."""
    return (sheet.isolated[0] > 0) + (sheet.isolated[1] > 0) <= sheet.has_total


cdef inline void show_every_clue(Sheet* sheet) noexcept nogil:
    cdef int spot
    memset(sheet.is_clue, 0, 2 * sheet.grid.size)
    sheet.isolated = [sheet.cell_count - sheet.rounds.total, sheet.rounds.total]
    for spot in sheet.cells[:sheet.cell_count]:
        if may_show(sheet, spot):
            toggle_clue(sheet, spot)


cdef inline void toggle_clue(Sheet* sheet, int spot) noexcept nogil:
    cdef int step, near, change = -1 if sheet.is_clue[spot] else 1
    sheet.isolated[0] -= is_isolated(sheet, spot)
    sheet.is_clue[spot] += change
    sheet.isolated[0] += is_isolated(sheet, spot)
    for step in steps_from(sheet.grid, spot)[:sheet.grid.degree]:
        near = spot + step
        sheet.isolated[sheet.rounds.mines[near]] -= is_isolated(sheet, near)
        sheet.clues_around[near] += change
        sheet.isolated[sheet.rounds.mines[near]] += is_isolated(sheet, near)
