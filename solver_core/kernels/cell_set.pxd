# A set of cells that can name its n-th member in reading order without walking the whole board.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from solver_core.kernels.arena cimport Arena, allocate
from solver_core.kernels.bits cimport count_bits, lowest_bit


cdef enum:
    WORDS_IN_GROUP = 16
    CELLS_IN_GROUP = 64 * WORDS_IN_GROUP


cdef struct Group:
    uint64_t words[WORDS_IN_GROUP]
    int count


cdef struct CellSet:
    Group* groups
    int group_count
    int count


cdef inline bint open_set(CellSet* cells, Arena* arena, int size) noexcept nogil:
    """Clear it before use. False if the memory ran out."""
    cells.group_count = size // CELLS_IN_GROUP + 1
    cells.groups = <Group*>allocate(arena, cells.group_count * sizeof(Group))
    return cells.groups != NULL


cdef inline void clear_set(CellSet* cells) noexcept nogil:
    memset(cells.groups, 0, cells.group_count * sizeof(Group))
    cells.count = 0


cdef inline void set_member(CellSet* cells, unsigned int cell, bint member) noexcept nogil:
    cdef Group* group = &cells.groups[cell // CELLS_IN_GROUP]
    cdef uint64_t* word = &group.words[cell // 64 % WORDS_IN_GROUP]
    cdef int change = member - <int>(word[0] >> cell % 64 & 1)
    word[0] ^= <uint64_t>(change & 1) << cell % 64
    group.count += change
    cells.count += change


cdef inline int nth_cell(const CellSet* cells, int rank) noexcept nogil:
    cdef int group = 0, word = 0
    while rank >= cells.groups[group].count:
        rank -= cells.groups[group].count
        group += 1
    cdef const uint64_t* words = cells.groups[group].words
    while rank >= count_bits(words[word]):
        rank -= count_bits(words[word])
        word += 1
    cdef uint64_t members = words[word]
    for _ in range(rank):
        members &= members - 1
    return group * CELLS_IN_GROUP + word * 64 + lowest_bit(members)
