from libc.stdint cimport int32_t, uint8_t, uint16_t

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.bits cimport lowest_bit
from solver_core.kernels.budget cimport INCONSISTENT, OK, OUT_OF_MEMORY
from solver_core.kernels.clues cimport room_in
from solver_core.kernels.grid cimport steps_from
from solver_core.kernels.union_find cimport find_root


# The cells that touch the same clues so far. Each clue moves the cells that it touches to a child group.
cdef struct Group:
    int32_t parent
    int32_t clue  # the one that split it from its parent
    int32_t latest_child
    int32_t box


cdef Ending open_frontier(Frontier* frontier, Arena* arena, const Grid* grid) noexcept nogil:
    frontier.grid = grid
    frontier.notes = <int32_t*>allocate_zeroed(arena, grid.stride * grid.height * sizeof(int32_t))
    return OUT_OF_MEMORY if frontier.notes == NULL else OK


cdef void link_clues(
    Frontier* frontier, const Clue* clues, int count, int* parents, uint16_t* touched
) noexcept nogil:
    """Union-find over the clues that share a cell. A clue's parent never comes after it."""
    cdef int32_t* notes = frontier.notes
    cdef int clue, centre, cell, root, other, touched_count = 0
    cdef unsigned undecided
    cdef const int* steps
    for clue in range(count):
        parents[clue] = root = clue
        centre = clues[clue].y * frontier.grid.stride + clues[clue].x
        steps = steps_from(frontier.grid, frontier.grid.origin + centre)
        undecided = clues[clue].undecided
        while undecided:
            cell = centre + steps[lowest_bit(undecided)]
            undecided &= undecided - 1
            if notes[cell] == 0:
                notes[cell] = clue + 1
                touched[touched_count] = cell
                touched_count += 1
            else:
                other = find_root(parents, notes[cell] - 1)
                parents[max(root, other)] = min(root, other)
                root = min(root, other)
    for cell in range(touched_count):
        notes[touched[cell]] = 0


cdef Ending split_components(
    Frontier* frontier, Arena* scratch, const Clue* clues, int count, Split* split
) noexcept nogil:
    cdef int* parents = <int*>allocate(scratch, count * sizeof(int))
    cdef int* labels = <int*>allocate(scratch, count * sizeof(int))
    cdef uint16_t* touched = <uint16_t*>allocate(scratch, frontier.grid.degree * count * sizeof(uint16_t))
    cdef int* starts = <int*>allocate_zeroed(scratch, (count + 2) * sizeof(int))
    cdef int clue, label
    split[0] = Split(<Clue*>allocate(scratch, count * sizeof(Clue)), starts, 0)
    if parents == NULL or labels == NULL or touched == NULL or starts == NULL or split.clues == NULL:
        return OUT_OF_MEMORY
    link_clues(frontier, clues, count, parents, touched)

    # A counting sort. Sizes go two places up, so that placing the clues leaves each start in its own.
    for clue in range(count):
        if not clues[clue].undecided:
            if clues[clue].need:
                return INCONSISTENT
            continue
        if parents[clue] == clue:
            labels[clue] = split.count
            split.count += 1
        else:
            labels[clue] = labels[parents[clue]]
        starts[labels[clue] + 2] += 1
    for label in range(split.count):
        starts[label + 2] += starts[label + 1]
    for clue in range(count):
        if clues[clue].undecided:
            split.clues[starts[labels[clue] + 1]] = clues[clue]
            starts[labels[clue] + 1] += 1
    return OK


cdef int refine_groups(
    Frontier* frontier, const Clue* clues, int count, Group* groups, uint16_t* cells
) noexcept nogil:
    """Lists the cells, leaves each one's group in its note, and returns their number."""
    cdef int32_t* notes = frontier.notes
    cdef int clue, centre, cell, group, group_count = 1, cell_count = 0
    cdef unsigned undecided
    cdef const int* steps
    groups[0] = Group(0, -1, 0, -1)
    for clue in range(count):
        centre = clues[clue].y * frontier.grid.stride + clues[clue].x
        steps = steps_from(frontier.grid, frontier.grid.origin + centre)
        undecided = clues[clue].undecided
        while undecided:
            cell = centre + steps[lowest_bit(undecided)]
            undecided &= undecided - 1
            group = notes[cell]
            if group == 0:
                cells[cell_count] = cell
                cell_count += 1
            if groups[groups[group].latest_child].clue != clue:
                groups[group].latest_child = group_count
                groups[group_count] = Group(group, clue, 0, -1)
                group_count += 1
            notes[cell] = groups[group].latest_child
    return cell_count


cdef bint bound_box(Box* box, const Group* groups, int group, const Clue* clues) noexcept nogil:
    """Finds the mines that each clue by itself allows in the box. False if they allow none."""
    cdef int fewest = 0, most = box.size, cells, need
    box.clue_count = 0
    while group != 0:
        cells = room_in(clues[groups[group].clue].undecided)
        need = clues[groups[group].clue].need
        fewest = max(fewest, need - (cells - box.size))
        most = min(most, need)
        # The bounds say all of a clue with one box, no mines or only mines.
        if box.size < cells and 0 < need < cells:
            box.clues[box.clue_count] = groups[group].clue
            box.clue_count += 1
        group = groups[group].parent
    box.fewest = <uint8_t>fewest
    box.most = <uint8_t>most
    return fewest <= most


cdef Ending group_boxes(
    Frontier* frontier, Arena* scratch, Arena* kept, const Clue* clues, int count, Box** boxes, int* box_count
) noexcept nogil:
    cdef int most_links = frontier.grid.degree * count  # of a clue with a cell
    cdef Group* groups = <Group*>allocate(scratch, (most_links + 1) * sizeof(Group))
    cdef uint16_t* cells = <uint16_t*>allocate(scratch, most_links * sizeof(uint16_t))
    cdef int32_t* group_of_box = <int32_t*>allocate(scratch, most_links * sizeof(int32_t))
    cdef int32_t* notes = frontier.notes
    cdef int index, group, found = 0
    cdef Box* box
    if groups == NULL or cells == NULL or group_of_box == NULL:
        return OUT_OF_MEMORY
    cdef int cell_count = refine_groups(frontier, clues, count, groups, cells)
    for index in range(cell_count):
        group = notes[cells[index]]
        if groups[group].box < 0:
            groups[group].box = found
            group_of_box[found] = group
            found += 1

    box_count[0] = found
    boxes[0] = <Box*>allocate(kept, found * sizeof(Box))
    for index in range(found if boxes[0] != NULL else 0):
        boxes[0][index].size = 0
    for index in range(cell_count):
        if boxes[0] != NULL:
            box = boxes[0] + groups[notes[cells[index]]].box
            box.cells[box.size] = cells[index]
            box.size += 1
        notes[cells[index]] = 0
    if boxes[0] == NULL:
        return OUT_OF_MEMORY
    for index in range(found):
        if not bound_box(boxes[0] + index, groups, group_of_box[index], clues):
            return INCONSISTENT
    return OK
