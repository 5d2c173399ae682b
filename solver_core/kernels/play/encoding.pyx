from libc.math cimport log1p, sqrt

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY
from solver_core.kernels.exact.component cimport Component, root_of
from solver_core.kernels.exact.frontier cimport SAFE, Box
from solver_core.kernels.exact.series cimport Series
from solver_core.kernels.play.cell_inputs cimport INTERIOR, Company, fill_grids, find_traits


cdef enum:
    HEMMED_IN = 5  # the most interior cells in its 3x3. One on a straight edge has six


cdef Ending open_portrait(Portrait* portrait, Arena* arena, const Knowledge* like) noexcept nogil:
    cdef uint8_t* counts = <uint8_t*>allocate_zeroed(arena, 2 * like.size)
    cdef float* blindness = <float*>allocate(arena, like.size * sizeof(float))
    portrait.cells = <CellTraits*>allocate(arena, like.width * like.height * sizeof(CellTraits))
    portrait.rounded = <uint8_t*>allocate(arena, like.width * like.height * <int>CELL_TRAITS)
    if counts == NULL or blindness == NULL or portrait.cells == NULL or portrait.rounded == NULL:
        return OUT_OF_MEMORY
    portrait.grids = Grids(counts, counts + like.size, blindness)
    return OK


cdef inline void add_cell(Portrait* portrait, Outlook* outlook, int spot) noexcept nogil:
    portrait.cell_count += find_traits(&portrait.grids, outlook, spot, portrait.cells + portrait.cell_count)


cdef float spread_of(const Series* root) noexcept nogil:
    cdef double weight, total = 0, mean = 0, square = 0
    cdef int term
    for term in range(root.length):
        weight = root.inside[term] * root.outside[term]
        total += weight
        mean += weight * term
        square += weight * term * term
    return sqrt(max(square / total - (mean / total) * (mean / total), 0))


cdef inline float rank_of(const CellTraits* cell, float least_risk) noexcept nogil:
    cdef float behind = 20 * max(cell.risk - least_risk, 0)
    return 0 if cell.is_safe or cell.is_dead else 1 / (1 + behind + behind * behind)


cdef void add_component(Portrait* portrait, Outlook* outlook, const Component* component) noexcept nogil:
    cdef CellTraits* cells = portrait.cells + portrait.cell_count
    cdef const Box* box
    cdef float contacts = 0, least_risk = 1, spread = min(spread_of(root_of(&component.circuit)), 1)
    cdef bint is_helped = False
    cdef int index, cell
    for index in range(component.box_count):
        box = component.boxes + index
        for cell in range(box.size if 0 < box.mine_probability < 1 else 0):
            add_cell(portrait, outlook, outlook.known.origin + box.cells[cell])
    cdef int count = portrait.cells + portrait.cell_count - cells
    for cell in range(count):
        contacts += cells[cell].neighbours.interior
        is_helped |= cells[cell].neighbours.safe > 0
        least_risk = min(least_risk, 1 if cells[cell].is_dead else cells[cell].risk)
    for cell in range(count):
        cells[cell].company = Company(
            count / (count + 6.0),
            spread,
            contacts / (contacts + 0.75),
            is_helped,
            rank_of(cells + cell, least_risk),
        )


cdef inline void note_risk(float* least, float risk) noexcept nogil:
    least[2] = max(least[1], min(least[2], risk))
    least[1] = max(least[0], min(least[1], risk))
    least[0] = min(least[0], risk)


cdef void compare_cells(Openings* openings, CellTraits* cells, int count, float density) noexcept nogil:
    cdef CellTraits* cell
    cdef int index, safe_cells = 0
    cdef float unlucky = 1
    cdef double bonus
    openings.least_risks[:] = [0.6, 0.6, 0.6]  # worse than a 50/50, in place of a guess that is missing
    openings.least_outward_risk = 0.6
    openings.best_promise = 0.4
    for index in range(count):
        cell = cells + index
        if cell.is_safe:
            safe_cells += 1
            unlucky *= 1 - cell.luck.best
        elif not cell.is_dead:
            note_risk(openings.least_risks, cell.risk)
            bonus = 0.85 + 0.15 * cell.luck.best
            openings.best_promise = max(openings.best_promise, (1 - cell.risk) * bonus)
            if cell.neighbours.interior:
                openings.least_outward_risk = min(openings.least_outward_risk, cell.risk)
    for index in range(3):
        openings.has_safe_cells[index] = safe_cells > index
    openings.safe_cells = safe_cells / (safe_cells + 4.0)
    openings.safe_luck = 1 - unlucky
    for index in range(count):
        cells[index].rank = rank_of(cells + index, openings.least_risks[0])
        cells[index].density = min(2 * density, 1)
        cells[index].is_stuck = safe_cells == 0


cdef void measure_board(Extent* extent, const Outlook* outlook) noexcept nogil:
    cdef const Knowledge* known = outlook.known
    cdef double interior = outlook.interior_cells, undecided = known.undecided_cells
    cdef double density = (outlook.mines - known.known_mines) / undecided
    if interior:
        density = outlook.interior_probability
    extent.log_layouts = outlook.log_layouts / 200
    extent.log_log_layouts = log1p(outlook.log_layouts) / 4
    extent.scarcity = 4 / (4 + outlook.log_layouts)
    extent.undecided_cells = log1p(undecided) / 4
    extent.disorder = outlook.log_layouts / undecided
    extent.density = density
    extent.interior_cells = interior / 400
    extent.log_interior_cells = log1p(interior) / 4
    extent.log_interior_mines = log1p(interior * density) / 4
    extent.crowding = log1p(interior * density * density * density * density)
    extent.frontier_spread = spread_of(root_of(&outlook.engine.weighing.product))
    extent.frontier_cells = outlook.engine.weighing.frontier_cells / 64.0
    extent.components = outlook.engine.weighing.component_count / 8.0


cdef void round_traits(const float* traits, Py_ssize_t count, uint8_t* rounded) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(count):
        rounded[index] = <int>(traits[index] * <float>255 + <float>0.5)


cdef void portray(Portrait* portrait, Outlook* outlook) noexcept nogil:
    cdef const uint8_t* kinds = portrait.grids.kinds
    cdef const uint8_t* crowds = portrait.grids.crowds
    cdef BoardTraits* board = &portrait.board
    cdef Component* component
    cdef Py_ssize_t spot, size = outlook.known.size
    cdef int edge = 0
    fill_grids(&portrait.grids, outlook)
    portrait.cell_count = 0
    for spot in range(size):
        if (kinds[spot] == SAFE) | ((kinds[spot] == INTERIOR) & (crowds[spot] <= HEMMED_IN)):
            add_cell(portrait, outlook, spot)
    for component in outlook.engine.weighing.components[:outlook.engine.weighing.component_count]:
        add_component(portrait, outlook, component)
    for spot in range(size):
        edge += (kinds[spot] == INTERIOR) & (crowds[spot] == HEMMED_IN + 1)
    board.extent.interior_edge = edge / 64.0
    measure_board(&board.extent, outlook)
    compare_cells(&board.openings, portrait.cells, portrait.cell_count, board.extent.density)
    round_traits(<float*>portrait.cells, portrait.cell_count * <int>CELL_TRAITS, portrait.rounded)
