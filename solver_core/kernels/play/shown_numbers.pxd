# The numbers that a cell can show if it is safe, beyond its known mines.
#
# The circuits are run on such sets in place of weights. That takes a whole pass for each cell, so a large
# component first gives 64 of its layouts, in which most of its cells are soon seen to show two numbers.

from libc.stdint cimport uint64_t

from solver_core.kernels.budget cimport Ending
from solver_core.kernels.exact.component cimport Component
from solver_core.kernels.exact.frontier cimport UNDECIDED, Box
from solver_core.kernels.grid cimport MOST_NEIGHBOURS, steps_from
from solver_core.kernels.play.scenario cimport Scenario, box_at


# The boxes around a cell, and how many of each one's cells are its neighbours.
cdef struct Surroundings:
    Box* own
    Box* boxes[<int>MOST_NEIGHBOURS]
    Component* components[<int>MOST_NEIGHBOURS + 1]  # of the boxes, and then of `own`
    int touched[<int>MOST_NEIGHBOURS]
    int count
    int interior_cells


cdef struct Samples:
    # By a component's first cell, and then by its states: a bit for each sample that passes through.
    # Either may be NULL.
    uint64_t** by_cell


cdef inline void look_around(const Scenario* scenario, int spot, Surroundings* around) noexcept nogil:
    cdef int step, near, index
    cdef Box* box
    around.own = box_at(scenario, spot)
    around.count = around.interior_cells = 0
    for step in steps_from(&scenario.known.grid, spot)[:scenario.known.grid.degree]:
        near = spot + step
        if scenario.known.verdicts[near] != UNDECIDED:
            continue
        box = box_at(scenario, near)
        if box == NULL:
            around.interior_cells += 1
            continue
        index = 0
        while index < around.count and around.boxes[index] != box:
            index += 1
        if index == around.count:
            around.boxes[index] = box
            around.components[index] = scenario.places[near].component
            around.touched[index] = 0
            around.count += 1
        around.touched[index] += 1
    around.components[around.count] = NULL if around.own == NULL else scenario.places[spot].component


# Whether all that the clues allow in the component fits the total too.
cdef bint fits_every_total(const Component* component) noexcept nogil
# They last until the engine's next call.
cdef Ending take_samples(Scenario* scenario, Samples* samples) noexcept nogil
# Whether the component always puts as many mines around the cell, as far as its own clues tell. `samples`
# may be NULL.
cdef bint adds_a_constant(
    Scenario* scenario, const Surroundings* around, Component* component, const Samples* samples
) noexcept nogil
# The exact set, given the total. It takes memory from the engine's scratch.
cdef Ending find_numbers(Scenario* scenario, const Surroundings* around, unsigned* numbers) noexcept nogil
