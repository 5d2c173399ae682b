from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Mark, allocate, allocate_zeroed, mark, rewind
from solver_core.kernels.bits cimport count_bits, lowest_bit
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, spend


cdef enum:
    MOST_LINKS = 63  # more are dropped: by then the bags are too wide, which the decomposition notices
    WORK_PER_LINK = 150
    CLUE_BITS = 16


cdef struct Links:
    uint16_t clues[MOST_LINKS]
    uint16_t count


cdef struct Graph:
    Links* links
    uint8_t* marked
    # A tournament tree of the clues' scores: a node is the lesser of its children, and node 1 the least.
    uint64_t* scores
    int clue_count


cdef uint64_t GONE = ~<uint64_t>0


cdef void order_by_min_degree(int clue_count, const Box* boxes, int box_count, int* order) noexcept nogil:
    cdef uint64_t links[FEW_CLUES]
    cdef short scores[FEW_CLUES]  # the degree, then the clue
    cdef uint64_t clique, rest
    cdef short least
    cdef int step, index, clue, chosen
    memset(links, 0, clue_count * sizeof(uint64_t))
    for step in range(box_count):
        clique = 0
        for index in range(boxes[step].clue_count):
            clique |= <uint64_t>1 << boxes[step].clues[index]
        for index in range(boxes[step].clue_count):
            links[boxes[step].clues[index]] |= clique
    for clue in range(clue_count):
        scores[clue] = count_bits(links[clue]) * FEW_CLUES + clue

    for step in range(clue_count):
        least = scores[0]
        for clue in range(clue_count):
            least = min(least, scores[clue])
        order[step] = chosen = least % FEW_CLUES
        scores[chosen] = 2 * FEW_CLUES * FEW_CLUES
        rest = links[chosen] & ~(<uint64_t>1 << chosen)
        while rest:
            clue = lowest_bit(rest)
            rest &= rest - 1
            links[clue] = (links[clue] | links[chosen]) & ~(<uint64_t>1 << chosen)
            scores[clue] = count_bits(links[clue]) * FEW_CLUES + clue


cdef inline void set_marks(Graph* graph, const Links* links, uint8_t value) noexcept nogil:
    cdef int index
    for index in range(links.count):
        graph.marked[links.clues[index]] = value


cdef void link_all(Graph* graph, const uint16_t* clues, int count) noexcept nogil:
    cdef Links* links
    cdef int one, other
    for one in range(count):
        links = graph.links + clues[one]
        set_marks(graph, links, 1)
        for other in range(count):
            if other != one and not graph.marked[clues[other]] and links.count < MOST_LINKS:
                links.clues[links.count] = clues[other]
                links.count += 1
        set_marks(graph, links, 0)


cdef void unlink(Links* links, int clue) noexcept nogil:
    cdef int index
    for index in range(links.count):
        if links.clues[index] == clue:
            links.count -= 1
            links.clues[index] = links.clues[links.count]
            return


cdef void set_score(Graph* graph, int clue, uint64_t score) noexcept nogil:
    cdef int node = graph.clue_count + clue
    graph.scores[node] = score
    while node > 1:
        node //= 2
        graph.scores[node] = min(graph.scores[2 * node], graph.scores[2 * node + 1])


cdef void score_clue(Graph* graph, int clue) noexcept nogil:
    """Scores by the links that eliminating the clue would add, then by those that it has."""
    cdef Links* links = graph.links + clue
    cdef Links* beyond
    cdef int one, other, missing = links.count * links.count
    if graph.scores[graph.clue_count + clue] == GONE:
        return
    set_marks(graph, links, 1)
    for one in range(links.count):
        beyond = graph.links + links.clues[one]
        missing -= 1
        for other in range(beyond.count):
            missing -= graph.marked[beyond.clues[other]]
    set_marks(graph, links, 0)
    set_score(graph, clue, (<uint64_t>missing * (MOST_LINKS + 1) + links.count) << CLUE_BITS | clue)


cdef Ending order_by_min_fill(
    Arena* scratch, int clue_count, const Box* boxes, int box_count, int* order
) noexcept nogil:
    cdef Mark start = mark(scratch)
    cdef Graph graph = Graph(
        <Links*>allocate(scratch, clue_count * sizeof(Links)),
        <uint8_t*>allocate_zeroed(scratch, clue_count),
        <uint64_t*>allocate_zeroed(scratch, 2 * clue_count * sizeof(uint64_t)),
        clue_count,
    )
    cdef Links* links
    cdef int step, index
    cdef Ending ending
    if graph.links == NULL or graph.marked == NULL or graph.scores == NULL:
        return OUT_OF_MEMORY
    for index in range(clue_count):
        graph.links[index].count = 0
    for index in range(box_count):
        link_all(&graph, boxes[index].clues, boxes[index].clue_count)
    for index in range(clue_count):
        score_clue(&graph, index)

    for step in range(clue_count):
        order[step] = <uint16_t>graph.scores[1]
        links = graph.links + order[step]
        ending = spend(scratch.meter, (links.count + 1) * (WORK_PER_LINK + links.count * links.count))
        if ending != OK:
            return ending
        set_score(&graph, order[step], GONE)
        for index in range(links.count):
            unlink(graph.links + links.clues[index], order[step])
        link_all(&graph, links.clues, links.count)
        for index in range(links.count):
            score_clue(&graph, links.clues[index])
    rewind(scratch, start)
    return OK


cdef void order_by_sweep(const Clue* clues, int clue_count, bint by_columns, int* order) noexcept nogil:
    cdef int starts[257]
    cdef int clue, line
    memset(starts, 0, sizeof(starts))
    for clue in range(clue_count):
        starts[1 + (clues[clue].x if by_columns else clues[clue].y)] += 1
    for line in range(256):
        starts[line + 1] += starts[line]
    for clue in range(clue_count):
        line = clues[clue].x if by_columns else clues[clue].y
        order[starts[line]] = clue
        starts[line] += 1
