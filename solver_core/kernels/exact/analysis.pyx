cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.math cimport NAN
from libc.stdint cimport int64_t, uint8_t, uint16_t

from solver_core.kernels.arena cimport Arena, Mark, allocate, mark, rewind
from solver_core.kernels.budget cimport INCONSISTENT, OK, check, spend
from solver_core.kernels.cells cimport FLAG, HIDDEN
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.engine cimport (
    close_engine,
    list_deductions,
    list_totals,
    load_clues,
    open_engine,
)
from solver_core.kernels.exact.frontier cimport MINE, OPENED, SAFE, UNDECIDED, Box
from solver_core.kernels.exact.knowledge cimport (
    OUTSIDE,
    apply_deductions,
    close_under_pair,
    close_under_single,
    list_clues,
    open_knowledge,
    read_with_plain_mines,
    verdict_bytes,
)
from solver_core.kernels.exact.series cimport Circuit
from solver_core.kernels.exact.weighing cimport count_by_density, count_by_total, find_probabilities
from solver_core.kernels.grid cimport MARGIN, Grid, spot_of


cdef enum:
    SINGLE = 0  # ranks, as in logic.py
    PAIR = 1
    MINE_COUNT = 3
    WORK_PER_CELL = 30
    BYTES_PER_CELL = 100
    BYTES_PER_CLUE = 2000
    SMALLEST_RESERVE = 512 * 1024
    LARGEST_RESERVE = 30 * 1024 * 1024  # glibc keeps no block of over 32 MiB
    WORK_PER_EXPORTED_STATE = 500


cdef Ending load_knowledge(Engine* engine, Knowledge* known) noexcept nogil:
    close_under_pair(known)
    if known.contradicted:
        return INCONSISTENT
    list_clues(known)
    return load_clues(engine, known.clues, known.clue_count)


cdef Ending count_layouts(Engine* engine, Knowledge* known, int mines) noexcept nogil:
    cdef Ending ending = load_knowledge(engine, known)
    if ending != OK:
        return ending
    return count_by_total(&engine.weighing, known.undecided_cells, mines - known.known_mines)


cdef Ending weigh_knowledge(Engine* engine, Knowledge* known, int mines) noexcept nogil:
    cdef Ending ending = count_layouts(engine, known, mines)
    return find_probabilities(&engine.weighing) if ending == OK else ending


cdef void reserve(Arena* arena, int64_t size) noexcept nogil:
    """Starts the arena with one chunk for about all that the call needs. glibc keeps up to twice its largest
    block for the next call, and faulting the rest back in would take half of a large board's time."""
    cdef Mark start = mark(arena)
    size = min(size, LARGEST_RESERVE)
    if SMALLEST_RESERVE <= size <= arena.meter.memory_left // 8:
        allocate(arena, size)
        rewind(arena, start)


cdef int count_value(const uint8_t* cells, int length, uint8_t value) noexcept nogil:
    cdef uint16_t count = 0  # it holds the cells of any board, and eight of them fit a vector
    cdef Py_ssize_t index
    for index in range(length):
        count += cells[index] == value
    return count


cdef void write_probabilities(Knowledge* known, Engine* engine, double* probabilities) noexcept nogil:
    cdef double by_verdict[5]
    cdef const uint8_t* verdicts
    cdef const Box* box
    cdef int x, y, component, index
    by_verdict[<int>UNDECIDED] = engine.weighing.interior_probability
    by_verdict[<int>SAFE] = 0
    by_verdict[<int>MINE] = 1
    by_verdict[<int>OPENED] = by_verdict[<int>OUTSIDE] = NAN
    for y in range(known.grid.height):
        verdicts = known.verdicts + spot_of(&known.grid, 0, y)
        for x in range(known.grid.width):
            probabilities[y * known.grid.width + x] = by_verdict[verdicts[x]]
    for component in range(engine.weighing.component_count):
        for index in range(engine.weighing.components[component].box_count):
            box = engine.weighing.components[component].boxes + index
            for x in range(box.size):
                y = box.cells[x] // known.grid.stride
                probabilities[box.cells[x] - y * MARGIN] = box.mine_probability


cdef tuple export_component(const Component* component, int stride):
    cdef const Circuit* circuit = &component.circuit
    cdef const Box* box
    cdef int index, at
    boxes = []
    for index in range(component.box_count):
        box = component.boxes + index
        boxes.append((
            [box.cells[at] - box.cells[at] // stride * MARGIN for at in range(box.size)],
            [
                (box.first_state + at, box.fewest + at)
                for at in range(box.most - box.fewest + 1)
                if circuit.states[box.first_state + at].length
            ],
        ))
    joins = [
        (circuit.joins[index].left, circuit.joins[index].right, circuit.joins[index].result)
        for index in range(circuit.join_count)
    ]
    return boxes, joins, circuit.state_count


@cython.no_gc_clear  # the engine returns its memory to the budget as it closes
cdef class Analysis:
    def __cinit__(self, position, bint trust_flags, Budget budget not None):
        cdef bytes cells = position.cells
        cdef const uint8_t* given = cells
        self.budget, self.adjacency = budget, position.topology.adjacency
        cdef const Grid* grid = &self.adjacency.grid
        cdef int size = grid.width * grid.height
        if len(cells) != size:
            raise ValueError("The cells do not fill the board.")
        check(open_engine(&self.engine, grid, &budget.meter))
        check(open_knowledge(&self.known, &self.engine.lasting, grid))
        check(spend(&budget.meter, WORK_PER_CELL * size))
        with nogil:
            read_with_plain_mines(&self.known, given, trust_flags)
            self.hidden = count_value(given, size, HIDDEN)
            self.flags = count_value(given, size, FLAG)
        reserve(&self.engine.kept, BYTES_PER_CELL * len(cells) + BYTES_PER_CLUE * self.known.for_single.count)

    def __dealloc__(self):
        close_engine(&self.engine)

    cdef void accept(self, const Deductions* found) noexcept nogil:
        cdef int undecided = self.known.undecided_cells
        apply_deductions(&self.known, found)
        self.is_weighed = self.known.undecided_cells == undecided

    cdef Ending deduce(self, int rank, int mines) noexcept nogil:
        cdef Deductions found
        if rank == SINGLE:
            close_under_single(&self.known)
        elif rank == PAIR:
            close_under_pair(&self.known)
        if rank <= PAIR:
            return INCONSISTENT if self.known.contradicted else OK
        if rank == MINE_COUNT:
            return self.weigh(mines, 0, NULL)
        cdef Ending ending = load_knowledge(&self.engine, &self.known)
        if ending == OK:
            ending = list_deductions(&self.engine, False, &found)
        if ending == OK:
            self.accept(&found)
        return ending

    cdef Ending weigh(self, int mines, double density, double* probabilities) noexcept nogil:
        cdef Deductions found
        cdef Ending ending = load_knowledge(&self.engine, &self.known)
        self.interior_cells = self.known.undecided_cells - self.engine.weighing.frontier_cells
        if ending == OK and density:
            ending = count_by_density(&self.engine.weighing, density)
        elif ending == OK:
            ending = count_by_total(
                &self.engine.weighing, self.known.undecided_cells, mines - self.known.known_mines
            )
        if ending == OK:
            ending = find_probabilities(&self.engine.weighing)
        if ending == OK:
            ending = list_deductions(&self.engine, True, &found)
        if ending == OK:
            if probabilities != NULL:
                write_probabilities(&self.known, &self.engine, probabilities)
            self.accept(&found)
        return ending

    def close(self, int rank, int mines=0):
        cdef Ending ending
        with nogil:
            ending = self.deduce(rank, mines)
        check(ending)

    def probabilities(self, int mines=0, double density=0):
        cdef int cells = self.known.grid.width * self.known.grid.height
        cdef bytes packed = PyBytes_FromStringAndSize(NULL, cells * sizeof(double))
        cdef double* probabilities = <double*>PyBytes_AS_STRING(packed)
        cdef Ending ending
        with nogil:
            ending = self.weigh(mines, density, probabilities)
        check(ending)
        return packed, self.engine.weighing.interior_probability if self.interior_cells else None

    def verdicts(self):
        return verdict_bytes(&self.known)

    def frontier_totals(self):
        cdef bytearray fits = bytearray(self.known.undecided_cells + 1)
        cdef uint8_t* marks = fits
        cdef Ending ending
        with nogil:
            ending = load_knowledge(&self.engine, &self.known)
            if ending == OK:
                ending = list_totals(&self.engine, marks)
        check(ending)
        interior = self.known.undecided_cells - self.engine.weighing.frontier_cells
        return [self.known.known_mines + mines for mines, fit in enumerate(fits) if fit], interior

    def circuits(self):
        cdef Ending ending
        cdef int index
        with nogil:
            ending = load_knowledge(&self.engine, &self.known)
        check(ending)
        self.budget.spend(WORK_PER_EXPORTED_STATE * self.engine.loaded_states)
        return [
            export_component(self.engine.weighing.components[index], self.known.grid.stride)
            for index in range(self.engine.weighing.component_count)
        ]
