from libc.stdint cimport int8_t

from solver_core.kernels.arena cimport Arena, allocate, allocate_zeroed
from solver_core.kernels.bits cimport count_bits, lowest_bit
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY
from solver_core.kernels.exact.component cimport Component, root_of
from solver_core.kernels.exact.frontier cimport MINE, SAFE, UNDECIDED, Box
from solver_core.kernels.exact.knowledge cimport OUTSIDE, Knowledge, touches_clue
from solver_core.kernels.exact.series cimport Series
from solver_core.kernels.grid cimport Around, around_of, is_square, steps_from
from solver_core.kernels.play.scenario cimport (
    NO_TOTAL,
    TIE,
    box_at,
    can_occur,
    find_chance,
    start_from,
    suppose,
)


cdef enum:
    MOST_OPEN_WALLS = 3
    LARGEST_POCKET = 4  # of interior cells that are checked as one box


# A pair or a 2x2, and the cells that could tell its two states apart. Offsets are from its first cell.
cdef struct Shape:
    int size
    int cells[4]  # in one state, the first half are the mines
    int wall_count
    int walls[6]


cdef inline bint observes(const Knowledge* known, int spot) noexcept nogil:
    return known.verdicts[spot] != MINE and known.verdicts[spot] != OUTSIDE


cdef int follow_links(const Knowledge* known, int first, int8_t* sides, int* chain) noexcept nogil:
    """Lists the cells joined by clues of one mine in two cells, and marks the two states 1 and -1."""
    cdef int slot, clue, other, done = 0, count = 1
    cdef Around around
    chain[0] = first
    sides[first] = 1
    while done < count:
        around = around_of(&known.grid, chain[done])
        for slot in range(around.count):
            clue = chain[done] + around.steps[slot]
            if known.needs[clue] == 1 and count_bits(known.undecided[clue]) == 2:
                other = lowest_bit(known.undecided[clue] & ~around.reverses[slot])
                other = clue + steps_from(&known.grid, clue)[other]
                if not sides[other]:
                    sides[other] = -sides[chain[done]]
                    chain[count] = other
                    count += 1
        done += 1
    return count


cdef bint is_forced_chain(
    const Knowledge* known, const int* chain, int count, const int8_t* sides, int8_t* member
) noexcept nogil:
    """Whether the total and every observer see the same number of mines in both states."""
    cdef int index, step, seen, observer, balance = 0
    for index in range(count):
        member[chain[index]] = sides[chain[index]]
        balance += sides[chain[index]]
    for index in range(count):
        for step in steps_from(&known.grid, chain[index])[:known.grid.degree]:
            observer = chain[index] + step
            if balance == 0 and not member[observer] and observes(known, observer):
                for seen in steps_from(&known.grid, observer)[:known.grid.degree]:
                    balance += member[observer + seen]
    for index in range(count):
        member[chain[index]] = 0
    return balance == 0


cdef bint is_inseparable(const Knowledge* known, const int* spots, int count, int8_t* member) noexcept nogil:
    """Whether every outside observer that touches one of the cells touches them all."""
    cdef int index, step, seen, observer, touched = count
    for index in range(count):
        member[spots[index]] = 1
    for index in range(count):
        for step in steps_from(&known.grid, spots[index])[:known.grid.degree]:
            observer = spots[index] + step
            if touched == count and not member[observer] and observes(known, observer):
                touched = 0
                for seen in steps_from(&known.grid, observer)[:known.grid.degree]:
                    touched += member[observer + seen]
    for index in range(count):
        member[spots[index]] = 0
    return touched == count


cdef bint is_always_mixed(
    const Scenario* scenario, const Component* component, const Box* box
) noexcept nogil:
    cdef const Series* leaf = component.circuit.states + box.first_state
    cdef int mines
    for mines in range(box.fewest, box.most + 1):
        if mines in (0, box.size) and can_occur(scenario, leaf):
            return False
        leaf += 1
    return True


cdef int list_pocket(const Scenario* scenario, int* spots) noexcept nogil:
    """The interior, if it is a few cells with a set number of mines."""
    cdef int spot, term, totals = 0, count = 0
    if scenario.mines == NO_TOTAL or not 2 <= scenario.interior_cells <= LARGEST_POCKET:
        return 0
    cdef const Series* frontier = root_of(&scenario.engine.weighing.product)
    for term in range(frontier.length):
        totals += frontier.inside[term] != 0 and frontier.outside[term] != 0
    if totals == 1 and 0 < scenario.interior_probability < 1:
        for spot in range(scenario.known.grid.size):
            if scenario.known.verdicts[spot] == UNDECIDED and box_at(scenario, spot) == NULL:
                spots[count] = spot
                count += 1
    return count


cdef inline void accept(ForcedGuesses* found, int count, bint even) noexcept nogil:
    found.even[found.count] = even
    found.count += 1
    found.starts[found.count] = found.starts[found.count - 1] + count


cdef Ending find_forced_guesses(Scenario* scenario, ForcedGuesses* found) noexcept nogil:
    cdef Knowledge* known = scenario.known
    cdef Arena* scratch = &scenario.engine.scratch
    cdef int room = scenario.engine.weighing.frontier_cells + LARGEST_POCKET + 1
    cdef int8_t* sides = <int8_t*>allocate_zeroed(scratch, 2 * known.grid.size)
    cdef int8_t* member = sides + known.grid.size
    cdef Component* component
    cdef Box* box
    cdef int* group
    cdef int number, index, cell, count
    found.spots = <int*>allocate(scratch, room * sizeof(int))
    found.starts = <int*>allocate(scratch, room * sizeof(int))
    found.even = <bint*>allocate(scratch, room * sizeof(bint))
    if sides == NULL or found.spots == NULL or found.starts == NULL or found.even == NULL:
        return OUT_OF_MEMORY
    found.count = found.starts[0] = 0
    for number in range(scenario.engine.weighing.component_count):
        component = scenario.engine.weighing.components[number]
        for index in range(component.box_count):
            box = component.boxes + index
            group = found.spots + found.starts[found.count]
            if box.size == 1 and not sides[known.grid.origin + box.cells[0]]:
                count = follow_links(known, known.grid.origin + box.cells[0], sides, group)
                if is_forced_chain(known, group, count, sides, member):
                    accept(found, count, True)
            elif box.size > 1 and is_always_mixed(scenario, component, box):
                for cell in range(box.size):
                    group[cell] = known.grid.origin + box.cells[cell]
                if is_inseparable(known, group, box.size, member):
                    accept(found, box.size, box.size == 2)
    group = found.spots + found.starts[found.count]
    count = list_pocket(scenario, group)
    if count and is_inseparable(known, group, count, member):
        accept(found, count, count == 2)
    return OK


cdef Ending is_even_guess(Scenario* scenario, int spot, bint* even) noexcept nogil:
    cdef ForcedGuesses forced
    cdef int group, index
    cdef Ending ending = find_forced_guesses(scenario, &forced)
    even[0] = False
    for group in range(forced.count if ending == OK else 0):
        for index in range(forced.starts[group], forced.starts[group + 1]):
            if forced.spots[index] == spot:
                even[0] = forced.even[group]
    return ending


cdef void draw_shapes(Shape* shapes, int down) noexcept nogil:
    shapes[0].size = shapes[1].size = 2
    shapes[0].wall_count = shapes[1].wall_count = 6
    shapes[0].cells[:2] = [0, 1]
    shapes[0].walls[:] = [-1 - down, -1, -1 + down, 2 - down, 2, 2 + down]
    shapes[1].cells[:2] = [0, down]
    shapes[1].walls[:] = [-down - 1, -down, -down + 1, 2 * down - 1, 2 * down, 2 * down + 1]
    shapes[2].size = shapes[2].wall_count = 4
    shapes[2].cells[:] = [0, down + 1, 1, down]
    shapes[2].walls[:4] = [-down - 1, -down + 2, 2 * down - 1, 2 * down + 2]


cdef bint could_form(const Knowledge* known, const Shape* shape, int spot) noexcept nogil:
    cdef int index, verdict, open_walls = 0
    for index in range(shape.size):
        if known.verdicts[spot + shape.cells[index]] != UNDECIDED:
            return False
    for index in range(shape.wall_count):
        verdict = known.verdicts[spot + shape.walls[index]]
        if verdict == UNDECIDED:
            open_walls += 1
        elif verdict != MINE and verdict != OUTSIDE:
            return False
    if open_walls <= MOST_OPEN_WALLS:
        for index in range(shape.size):
            if touches_clue(known, spot + shape.cells[index]):
                return True
    return False


cdef Ending find_shape_chance(
    Scenario* real, Scenario* supposed, const Shape* shape, int spot, double* chance
) noexcept nogil:
    """That the walls are mines and the shape is in its first state."""
    cdef int index
    start_from(supposed, real)
    for index in range(shape.size):
        suppose(supposed, spot + shape.cells[index], MINE if 2 * index < shape.size else SAFE)
    for index in range(shape.wall_count):
        if real.known.verdicts[spot + shape.walls[index]] == UNDECIDED:
            suppose(supposed, spot + shape.walls[index], MINE)
    cdef Ending ending = find_chance(supposed, real, chance)
    return OK if ending == INCONSISTENT else ending


cdef inline bint is_whole_risk(double chance, double risk) noexcept nogil:
    return chance > (1 - TIE) * risk


cdef Ending weigh_possible_5050s(
    Scenario* real, Scenario* supposed, const double* risks, double* chances, int* pseudo
) noexcept nogil:
    cdef Shape shapes[3]
    cdef Shape* shape
    cdef int spot, kind, index, cell
    cdef double chance
    cdef Ending ending
    draw_shapes(shapes, real.known.grid.stride)
    pseudo[0] = -1
    for spot in range(real.known.grid.size if is_square(&real.known.grid) else 0):
        if real.known.verdicts[spot] != UNDECIDED:
            continue
        for kind in range(3):
            shape = shapes + kind
            if not could_form(real.known, shape, spot):
                continue
            ending = find_shape_chance(real, supposed, shape, spot, &chance)
            if ending != OK:
                return ending
            for index in range(shape.wall_count):
                chances[spot + shape.walls[index]] += chance
            for index in range(shape.size):
                cell = spot + shape.cells[index]
                chances[cell] += chance
                if is_whole_risk(chance, risks[cell]):
                    if pseudo[0] < 0 or risks[cell] < risks[pseudo[0]] - TIE:
                        pseudo[0] = cell
    return OK


cdef Ending is_pseudo_guess(
    Scenario* real, Scenario* supposed, int spot, double risk, bint* pseudo
) noexcept nogil:
    cdef Shape shapes[3]
    cdef int kind, index, first
    cdef double chance
    cdef Ending ending
    draw_shapes(shapes, real.known.grid.stride)
    pseudo[0] = False
    for kind in range(3 if is_square(&real.known.grid) else 0):
        for index in range(shapes[kind].size):
            first = spot - shapes[kind].cells[index]
            if could_form(real.known, shapes + kind, first):
                ending = find_shape_chance(real, supposed, shapes + kind, first, &chance)
                if ending != OK:
                    return ending
                pseudo[0] |= is_whole_risk(chance, risk)
    return OK
