from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from solver_core.kernels.arena cimport Mark, allocate, allocate_zeroed, close_arena, mark, open_arena, rewind
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend
from solver_core.kernels.exact.component cimport compile_component, root_of
from solver_core.kernels.exact.frontier cimport (
    MINE,
    SAFE,
    UNDECIDED,
    Box,
    Split,
    open_frontier,
    split_components,
)
from solver_core.kernels.exact.series cimport Series
from solver_core.kernels.exact.weighing cimport count_by_density, count_by_total, find_probabilities
from solver_core.kernels.grid cimport MOST_NEIGHBOURS


cdef enum:
    SPARE_STATES = 4096  # kept beyond twice those in use: few enough to stay in the processor's cache
    WORK_PER_LOAD = 400
    WORK_PER_CLUE = 40


cdef Ending open_engine(Engine* engine, const Grid* grid, Meter* meter) noexcept nogil:
    memset(engine, 0, sizeof(Engine))
    open_arena(&engine.lasting, meter)
    open_arena(&engine.kept, meter)
    open_arena(&engine.scratch, meter)
    engine.weighing.kept = &engine.kept
    engine.weighing.scratch = &engine.scratch
    engine.cache_size = 128
    while engine.cache_size < <size_t>(grid.stride * grid.height // 8):
        engine.cache_size *= 2
    engine.cache = <Component**>allocate_zeroed(&engine.lasting, engine.cache_size * sizeof(Component*))
    if engine.cache == NULL:
        return OUT_OF_MEMORY
    return open_frontier(&engine.frontier, &engine.lasting, grid)


cdef void close_engine(Engine* engine) noexcept nogil:
    close_arena(&engine.scratch)
    close_arena(&engine.kept)
    close_arena(&engine.lasting)


cdef void forget_components(Engine* engine) noexcept nogil:
    memset(engine.cache, 0, engine.cache_size * sizeof(Component*))
    rewind(&engine.kept, Mark(NULL, 0))
    engine.cached_states = engine.loaded_states = 0
    engine.weighing.component_count = 0
    engine.weighing.tilt = 0


cdef inline uint64_t hash_clues(const Clue* clues, int count) noexcept nogil:
    cdef uint64_t hash = 0
    cdef uint32_t word
    cdef int index
    for index in range(count):
        memcpy(&word, clues + index, sizeof(word))
        hash = (hash + word + (<uint64_t>clues[index].need << 32)) * 0x9E3779B97F4A7C15ULL
    return hash >> 32


cdef Ending find_component(Engine* engine, const Clue* clues, int count, Component** found) noexcept nogil:
    cdef uint64_t hash = hash_clues(clues, count)
    cdef Component** chain = engine.cache + (hash & (engine.cache_size - 1))
    cdef Component* component = chain[0]
    while component != NULL:
        if component.hash == hash and component.clue_count == count:
            if memcmp(component.clues, clues, count * sizeof(Clue)) == 0:
                found[0] = component
                return OK
        component = component.next_in_cache

    cdef Mark scratch_before = mark(&engine.scratch), kept_before = mark(&engine.kept)
    component = <Component*>allocate_zeroed(&engine.kept, sizeof(Component))
    cdef void* own_clues = allocate(&engine.kept, count * sizeof(Clue))
    if component == NULL or own_clues == NULL:
        return OUT_OF_MEMORY
    component.clues = <Clue*>memcpy(own_clues, clues, count * sizeof(Clue))
    component.clue_count = count
    cdef Ending ending = compile_component(component, &engine.frontier, &engine.scratch, &engine.kept)
    rewind(&engine.scratch, scratch_before)
    if ending != OK:
        rewind(&engine.kept, kept_before)
        return ending
    component.hash = hash
    component.next_in_cache = chain[0]
    chain[0] = found[0] = component
    engine.cached_states += component.circuit.state_count
    return OK


cdef Ending load_clues(Engine* engine, const Clue* clues, int count) noexcept nogil:
    cdef Weighing* weighing = &engine.weighing
    cdef Split split
    cdef size_t states = 0
    cdef int index
    if engine.cached_states > 2 * engine.loaded_states + SPARE_STATES:
        forget_components(engine)
    rewind(&engine.scratch, Mark(NULL, 0))
    weighing.component_count = weighing.frontier_cells = 0
    cdef Ending ending = spend(engine.scratch.meter, WORK_PER_LOAD + WORK_PER_CLUE * count)
    if ending == OK:
        ending = split_components(&engine.frontier, &engine.scratch, clues, count, &split)
    if ending != OK:
        return ending
    weighing.components = <Component**>allocate(&engine.scratch, split.count * sizeof(Component*))
    if weighing.components == NULL:
        return OUT_OF_MEMORY
    for index in range(split.count):
        ending = find_component(
            engine,
            split.clues + split.starts[index],
            split.starts[index + 1] - split.starts[index],
            weighing.components + index,
        )
        if ending != OK:
            return ending
        weighing.frontier_cells += weighing.components[index].cell_count
        states += weighing.components[index].circuit.state_count
    weighing.component_count = split.count
    engine.loaded_states = states
    return OK


cdef inline Verdict verdict_of(double mine_probability) noexcept nogil:
    return SAFE if mine_probability == 0 else MINE if mine_probability == 1 else UNDECIDED


cdef Ending list_deductions(Engine* engine, bint weighed, Deductions* found) noexcept nogil:
    cdef Weighing* weighing = &engine.weighing
    cdef size_t room = (weighing.frontier_cells + <int>MOST_NEIGHBOURS) * sizeof(uint16_t)
    cdef Box* box
    cdef Verdict verdict
    cdef int component, index
    found.safe_count = found.mine_count = 0
    found.safe_cells = <uint16_t*>allocate(&engine.scratch, room)
    found.mine_cells = <uint16_t*>allocate(&engine.scratch, room)
    found.interior = verdict_of(weighing.interior_probability) if weighed else UNDECIDED
    if found.safe_cells == NULL or found.mine_cells == NULL:
        return OUT_OF_MEMORY
    for component in range(weighing.component_count):
        for index in range(weighing.components[component].box_count):
            box = weighing.components[component].boxes + index
            verdict = verdict_of(box.mine_probability) if weighed else box.verdict
            if verdict == SAFE:
                memcpy(found.safe_cells + found.safe_count, box.cells, sizeof(box.cells))
                found.safe_count += box.size
            elif verdict == MINE:
                memcpy(found.mine_cells + found.mine_count, box.cells, sizeof(box.cells))
                found.mine_count += box.size
    return OK


cdef Ending deduce_from_clues(Engine* engine, const Clue* clues, int count, Deductions* found) noexcept nogil:
    cdef Ending ending = load_clues(engine, clues, count)
    return list_deductions(engine, False, found) if ending == OK else ending


cdef bint total_is_slack(const Weighing* weighing, int interior, int mines_left) noexcept nogil:
    """Whether every layout of the frontier leaves the interior some mines and some safe cells."""
    cdef Series* root
    cdef int index, fewest = 0, most = 0
    for index in range(weighing.component_count):
        root = root_of(&weighing.components[index].circuit)
        fewest += root.fewest
        most += root.fewest + root.length - 1
    return most < mines_left < fewest + interior


cdef Ending deduce_from_total(
    Engine* engine, const Clue* clues, int count, int undecided_cells, int mines_left, Deductions* found
) noexcept nogil:
    cdef Ending ending = load_clues(engine, clues, count)
    if ending != OK:
        return ending
    cdef int interior = undecided_cells - engine.weighing.frontier_cells
    if total_is_slack(&engine.weighing, interior, mines_left):
        return list_deductions(engine, False, found)
    ending = count_by_total(&engine.weighing, undecided_cells, mines_left)
    if ending == OK:
        ending = find_probabilities(&engine.weighing)
    if ending == OK:
        ending = list_deductions(engine, True, found)
    if interior == 0:
        found.interior = UNDECIDED
    return ending


cdef Ending list_totals(Engine* engine, uint8_t* fits) noexcept nogil:
    cdef Ending ending = count_by_density(&engine.weighing, 0.5)
    cdef int term
    if ending != OK:
        return ending
    cdef Series* root = root_of(&engine.weighing.product)
    engine.weighing.tilt = 0
    memset(fits, 0, engine.weighing.frontier_cells + 1)
    for term in range(root.length):
        fits[root.fewest + term] = root.inside[term] != 0
    return OK
