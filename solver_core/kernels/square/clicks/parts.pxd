# Splits a puzzle into parts that can be swept one at a time, and orders each for its sweep.
#
# Candidates are in one part if they touch, or share an item or a hub. Any one hub may be left out of that,
# since parts that meet only there cannot close a ring. It is the largest, which on a sparse board touches
# nearly everything.

from libc.stdint cimport uint64_t
from libc.stdlib cimport qsort

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.square.clicks.puzzle cimport Candidate, Hub, Puzzle
from solver_core.kernels.union_find cimport find_root, unite


cdef inline int compare_keys(const void* one, const void* other) noexcept nogil:
    cdef uint64_t first = (<Candidate**>one)[0].key, second = (<Candidate**>other)[0].key
    return (first > second) - (first < second)


cdef inline const Hub* largest_hub(Puzzle* puzzle) noexcept nogil:
    cdef const Hub* largest = NULL
    cdef Hub* hub
    cdef int index, place
    for index in range(puzzle.count):
        for place in range(puzzle.candidates[index].hub_count):
            hub = puzzle.candidates[index].hubs[place]
            hub.size += 1
            if largest == NULL or hub.size > largest.size:
                largest = hub
    return largest


cdef inline bint sort_into_parts(Puzzle* puzzle, Arena* arena) noexcept nogil:
    """A key then holds the part in its upper half. False past the memory bound."""
    cdef int* parts = <int*>allocate(arena, puzzle.field.size * sizeof(int))
    cdef const Hub* largest = largest_hub(puzzle)
    cdef Candidate* candidate
    cdef int index, side, near, hub
    if parts == NULL:
        return False
    for index in range(puzzle.field.size):
        parts[index] = index
    for index in range(puzzle.count):
        candidate = puzzle.candidates[index]
        for side in range(8):
            near = candidate.spot + puzzle.field.around[side]
            if puzzle.is_item[near] or puzzle.candidate_at[near] != NULL:
                unite(parts, candidate.spot, near)
        for hub in range(candidate.hub_count):
            if candidate.hubs[hub] != largest:
                unite(parts, candidate.spot, candidate.hubs[hub].spot)
    for index in range(puzzle.count):
        candidate = puzzle.candidates[index]
        candidate.key = <uint64_t>find_root(parts, candidate.spot) << 32 | candidate.spot
    qsort(puzzle.candidates, puzzle.count, sizeof(Candidate*), compare_keys)
    return True


cdef inline int take_part(Puzzle* puzzle, int start) noexcept nogil:
    """Orders the part that begins at `start` so that its front is the shorter side, and returns its size."""
    cdef Candidate** part = puzzle.candidates + start
    cdef int stride = puzzle.field.stride, count = 0, top = stride, bottom = 0, index
    while start + count < puzzle.count and part[count].key >> 32 == part[0].key >> 32:
        top, bottom = min(top, part[count].spot % stride), max(bottom, part[count].spot % stride)
        count += 1
    if bottom - top > part[count - 1].spot // stride - part[0].spot // stride:
        for index in range(count):
            part[index].key = <uint64_t>(part[index].spot % stride) << 32 | part[index].spot
        qsort(part, count, sizeof(Candidate*), compare_keys)
    return count
