# Whether a window that holds a whole sheet, or whole parts of one, has just one layout.
#
# The engine needs memory that grows steeply with the width of what is undecided. So where it does not soon
# finish, short chains narrow that, and then a search supposes both values of one cell after another.

from libc.stdint cimport int64_t

from solver_core.kernels.bits cimport count_bits, lowest_bit
from solver_core.kernels.budget cimport INCONSISTENT, OK, Ending, Meter, give_back, hold_back, spend
from solver_core.kernels.exact.frontier cimport MINE, SAFE
from solver_core.kernels.exact.knowledge cimport Knowledge, close_under_pair, copy_knowledge, decide
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, steps_from
from solver_core.kernels.puzzles.windows cimport EASIER, Window, close_exactly, close_under_short_chains, load
from solver_core.kernels.rate.rounds cimport PAIR

cdef enum:
    MOST_SUPPOSED = 48
    SUPPOSED_PER_ENGINE_CALL = 8  # a factor of MOST_SUPPOSED
    ALLOWANCE = 500_000
    ALLOWANCE_PER_CELL = 1000
    SUPPOSITION_WORK = 1500

cdef struct Search:
    Window* window
    bint with_total
    int spots[MOST_SUPPOSED]
    bint is_mine[MOST_SUPPOSED]
    bint found  # a layout other than the sheet's


cdef inline Ending is_unique(Window* window, bint with_total, bint* unique) noexcept nogil:
    cdef Search search
    cdef bint finished = False
    search.window, search.with_total, search.found = window, with_total, False
    cdef Ending ending = load(window, EASIER, PAIR) or ask_engine(&search, 0, False, &finished)
    if ending == OK and not finished:
        ending = close_under_short_chains(window, EASIER)
        copy_knowledge(&window.saved, &window.sheet.rounds.known)
        ending = ending or find_another(&search, 0, False)
    unique[0] = not search.found
    return ending


cdef inline Ending find_another(Search* search, int depth, bint differs) noexcept nogil:
    """Looks among the layouts that fit the first `depth` suppositions, which the solver has been told.
    `differs` is whether any of those is untrue of the sheet."""
    cdef Knowledge* known = &search.window.sheet.rounds.known
    cdef bint finished = False
    cdef Ending ending = OK
    if known.contradicted:
        return OK
    if depth % SUPPOSED_PER_ENGINE_CALL == 0 or not known.undecided_cells:
        ending = ask_engine(search, depth, differs, &finished)
    if ending != OK or finished:
        return OK if ending == INCONSISTENT else ending
    search.spots[depth] = cell_to_suppose(search.window)
    search.is_mine[depth] = not search.window.sheet.rounds.mines[search.spots[depth]]
    ending = suppose(search, depth, depth + 1) or find_another(search, depth + 1, True)
    if ending != OK or search.found:
        return ending
    search.is_mine[depth] = not search.is_mine[depth]
    copy_knowledge(known, &search.window.saved)
    return suppose(search, 0, depth + 1) or find_another(search, depth + 1, differs)


cdef inline Ending suppose(const Search* search, int first, int end) noexcept nogil:
    cdef Knowledge* known = &search.window.sheet.rounds.known
    cdef int at
    for at in range(first, end):
        decide(known, search.spots[at], MINE if search.is_mine[at] else SAFE)
        close_under_pair(known)
    return spend(search.window.sheet.rounds.arena.meter, SUPPOSITION_WORK * (end - first) + known.grid.size)


cdef inline Ending ask_engine(Search* search, int depth, bint differs, bint* finished) noexcept nogil:
    """It may not give up where nothing more can be supposed."""
    cdef Window* window = search.window
    cdef Knowledge* known = &window.sheet.rounds.known
    cdef Meter* meter = window.sheet.rounds.arena.meter
    cdef int64_t reserve
    cdef Ending ending = OK
    finished[0] = True
    if known.undecided_cells and depth < MOST_SUPPOSED:
        reserve = hold_back(meter, ALLOWANCE + ALLOWANCE_PER_CELL * window.count)
        ending = give_back(meter, reserve, close_in_stages(search, differs), finished)
    else:
        ending = close_in_stages(search, differs)
    search.found = ending == OK and finished[0] and (differs or known.undecided_cells > 0)
    return ending


cdef inline Ending close_in_stages(const Search* search, bint differs) noexcept nogil:
    """The clues go first, as the total ties together all that is undecided, which may be very much."""
    cdef Knowledge* known = &search.window.sheet.rounds.known
    cdef Ending ending = close_exactly(search.window, False)
    close_under_pair(known)  # which proves no more, but leaves no clue waiting
    if ending == OK and search.with_total and (differs or known.undecided_cells):
        return close_exactly(search.window, True)
    return ending


cdef inline int cell_to_suppose(const Window* window) noexcept nogil:
    """It is of a clue with the fewest undecided cells, as its value is the likeliest to prove others."""
    cdef const Knowledge* known = &window.sheet.rounds.known
    cdef int spot, clue = 0, fewest = MOST_NEIGHBOURS + 1
    for spot in window.cells[:window.count]:
        if known.undecided[spot] and count_bits(known.undecided[spot]) < fewest:
            clue, fewest = spot, count_bits(known.undecided[spot])
    return clue + steps_from(&known.grid, clue)[lowest_bit(known.undecided[clue])]
