from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, OUT_OF_MEMORY, Meter, spend
from solver_core.kernels.play.regions cimport LANES, LARGEST_REGION, SHOWS_MINE


cdef enum:
    NUMBERS = 9
    WORK_PER_SET = 120
    WORK_PER_LAYOUT = 6
    MEMO_PER_LAYOUT = 8
    LARGEST_MEMO = 1 << 18


# A set is known by its size and the sum of its layouts' random 64-bit keys.
cdef struct Memo:
    uint64_t key
    uint32_t size
    uint32_t wins_and_exact  # twice the wins; plus 1 unless they are only an upper bound


cdef struct Search:
    const Region* region
    Meter* meter
    Status status
    uint64_t* keys
    Memo* memo
    uint64_t memo_mask


# The layouts of a set are ids[0] to ids[size - 1]. The space after `spare` is free for its subsets.
cdef struct Set:
    uint32_t* ids
    int size
    uint64_t key
    uint32_t* spare


cdef struct Move:
    int cell
    int safe_layouts


cdef inline void scan_lanes(
    const Region* region, Set layouts, int first_cell, uint8_t* least, uint8_t* beyond, int* mines
) noexcept nogil:
    """For sixteen cells at once: the least number shown, one more than the greatest, and the mines.
    A mine is 255, so it is never least, and one more than it wraps to 0."""
    cdef uint8_t low[LANES]
    cdef uint8_t high[LANES]
    cdef uint8_t count[LANES]
    cdef const uint8_t* row
    cdef int lane, index, start = 0
    for lane in range(LANES):
        low[lane] = SHOWS_MINE
        high[lane] = mines[lane] = 0
    while start < layouts.size:
        memset(count, 0, LANES)
        for index in range(start, min(start + 255, layouts.size)):
            row = region.shown + <size_t>layouts.ids[index] * region.row_size + first_cell
            for lane in range(LANES):
                low[lane] = min(low[lane], row[lane])
                high[lane] = max(high[lane], <uint8_t>(row[lane] + 1))
                count[lane] += row[lane] == <uint8_t>SHOWS_MINE
        for lane in range(LANES):
            mines[lane] += count[lane]
        start += 255
    for lane in range(LANES):
        least[lane] = low[lane]
        beyond[lane] = high[lane]


cdef int list_moves(const Region* region, Set layouts, Move* moves, bint dead_too) noexcept nogil:
    """The live cells, safest first; or just one, if it is safe in every layout, since it costs nothing."""
    cdef uint8_t least[LANES]
    cdef uint8_t beyond[LANES]
    cdef int mines[LANES]
    cdef int block, lane, place, safe_layouts, count = 0
    for block in range(region.row_size // LANES):
        scan_lanes(region, layouts, block * LANES, least, beyond, mines)
        for lane in range(min(<int>LANES, region.cell_count - block * LANES)):
            safe_layouts = layouts.size - mines[lane]
            if beyond[lane] <= least[lane] + 1 and not (dead_too and safe_layouts):
                continue
            if mines[lane] == 0:
                moves[0] = Move(block * LANES + lane, safe_layouts)
                return 1
            place = count
            while place and moves[place - 1].safe_layouts < safe_layouts:
                moves[place] = moves[place - 1]
                place -= 1
            moves[place] = Move(block * LANES + lane, safe_layouts)
            count += 1
    return count


cdef uint64_t split(Search* search, Set layouts, int cell, Set* parts) noexcept nogil:
    """By the number that the cell shows. Returns the cells that can be mines when it is safe."""
    cdef const uint8_t* column = search.region.shown + cell
    cdef size_t row_size = search.region.row_size
    cdef uint64_t mines[NUMBERS + 1]
    cdef uint32_t* free = layouts.spare
    cdef uint32_t layout
    cdef int index, number
    for number in range(NUMBERS + 1):
        parts[number].size = parts[number].key = mines[number] = 0
    for index in range(layouts.size):
        parts[min(column[layouts.ids[index] * row_size], <uint8_t>NUMBERS)].size += 1
    for number in range(NUMBERS + 1):
        free += parts[number].size
        parts[number].ids = free
        parts[number].spare = layouts.spare + layouts.size
    for index in range(layouts.size):
        layout = layouts.ids[index]
        number = min(column[layout * row_size], <uint8_t>NUMBERS)
        parts[number].ids -= 1
        parts[number].ids[0] = layout
        parts[number].key += search.keys[layout]
        mines[number] |= search.region.layouts[layout]
    for number in range(1, NUMBERS):
        mines[0] |= mines[number]
    return mines[0]


cdef int wins_after(Search* search, Set layouts, Move move, int wanted, uint64_t tried) noexcept nogil:
    """Exact if it is at least `wanted`, else an upper bound. A move is worth no more than a cell that is safe
    whenever it is, so it gets 0 if there is one in `tried`."""
    cdef Set parts[NUMBERS + 1]
    cdef int number, largest, bound = move.safe_layouts
    if tried & ~split(search, layouts, move.cell, parts):
        return 0
    while bound >= wanted:
        largest = 0
        for number in range(1, NUMBERS):
            if parts[number].size > parts[largest].size:
                largest = number
        if parts[largest].size <= 1:
            break
        bound -= parts[largest].size
        bound += wins_of(search, parts[largest], wanted - bound)
        parts[largest].size = 0
    return bound


cdef int wins_of(Search* search, Set layouts, int wanted) noexcept nogil:
    """Exact if it is at least `wanted`, else an upper bound. Each level opens a cell, which bounds the depth."""
    cdef Memo* memo = search.memo + (layouts.key & search.memo_mask)
    cdef Move moves[LARGEST_REGION]
    cdef uint64_t tried = 0
    cdef int index, best = 1
    if memo.key == layouts.key and memo.size == <uint32_t>layouts.size:
        if memo.wins_and_exact & 1 or <int>(memo.wins_and_exact >> 1) < wanted:
            return memo.wins_and_exact >> 1
    if search.status == OK:
        search.status = spend(search.meter, WORK_PER_SET + WORK_PER_LAYOUT * layouts.size)
    if search.status != OK:
        return 0
    for index in range(list_moves(search.region, layouts, moves, False)):
        if moves[index].safe_layouts < max(wanted, best + 1):
            best = max(best, moves[index].safe_layouts)
            break
        search.meter.work_left -= WORK_PER_LAYOUT * layouts.size
        best = max(best, wins_after(search, layouts, moves[index], max(wanted, best + 1), tried))
        tried |= <uint64_t>1 << moves[index].cell
    memo[0] = Memo(layouts.key, layouts.size, 2 * best + (best >= wanted))
    return best


cdef inline uint64_t random_key(uint64_t number) noexcept nogil:
    number = (number + 1) * 0x9E3779B97F4A7C15ULL
    number = (number ^ (number >> 30)) * 0xBF58476D1CE4E5B9ULL
    number = (number ^ (number >> 27)) * 0x94D049BB133111EBULL
    return number ^ (number >> 31)


cdef void add_to_ranking(Ranking* ranking, int wanted, Move move, int wins) noexcept nogil:
    cdef int place = min(ranking.count, wanted - 1)
    ranking.count = place + 1
    while place and ranking.moves[place - 1].wins < wins:
        ranking.moves[place] = ranking.moves[place - 1]
        place -= 1
    ranking.moves[place] = Ranked(move.cell, move.safe_layouts, wins)


cdef Status rank_first_moves(const Region* region, int wanted, Arena* arena, Ranking* ranking) noexcept nogil:
    cdef int index, count, wins, to_beat, size = region.layout_count
    cdef uint64_t memo_size = 64, tried = 0
    cdef Move moves[LARGEST_REGION]
    while memo_size < <uint64_t>min(MEMO_PER_LAYOUT * size, LARGEST_MEMO):
        memo_size *= 2
    cdef Search search = Search(
        region,
        arena.meter,
        OK,
        <uint64_t*>allocate(arena, size * sizeof(uint64_t)),
        <Memo*>allocate_zeroed(arena, memo_size * sizeof(Memo)),
        memo_size - 1,
    )
    cdef uint32_t* ids = <uint32_t*>allocate(arena, (region.cell_count + 2) * size * sizeof(uint32_t))
    if search.keys == NULL or search.memo == NULL or ids == NULL:
        return OUT_OF_MEMORY
    for index in range(size):
        ids[index] = index
        search.keys[index] = random_key(index)
    cdef Set layouts = Set(ids, size, 0, ids + size)

    ranking.count = 0
    count = list_moves(region, layouts, moves, False)
    if count == 0:
        for index in range(min(list_moves(region, layouts, moves, True), wanted)):
            add_to_ranking(ranking, wanted, moves[index], 1)
    for index in range(count):
        to_beat = ranking.moves[wanted - 1].wins if ranking.count == wanted else 0
        if moves[index].safe_layouts <= to_beat:
            break
        wins = wins_after(&search, layouts, moves[index], to_beat + 1, tried)
        if wins > to_beat:
            add_to_ranking(ranking, wanted, moves[index], wins)
        if wanted == 1:
            tried |= <uint64_t>1 << moves[index].cell
    return search.status
