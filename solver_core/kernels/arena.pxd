# The kernels' one allocator: a stack of chunks, charged to a Meter and released in bulk.

from libc.stdint cimport int64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from solver_core.kernels.budget cimport Meter

cdef extern from *:
    """
    #ifdef __SANITIZE_ADDRESS__
    #define CHUNK_PER_BLOCK 1
    #else
    #define CHUNK_PER_BLOCK 0
    #endif
    """
    const bint CHUNK_PER_BLOCK  # or the address sanitizer could not see one block overrun the next


cdef enum:
    ALIGNMENT = 16
    FIRST_CHUNK = 16 * 1024  # with more, glibc returns the heap to the system after every small call
    LARGEST_CHUNK = 8 * 1024 * 1024


cdef struct Chunk:
    Chunk* next
    size_t size  # with this header


cdef struct Arena:
    Meter* meter
    Chunk* first
    Chunk* chunk
    size_t used


cdef struct Mark:
    Chunk* chunk
    size_t used


cdef inline void open_arena(Arena* arena, Meter* meter) noexcept nogil:
    arena[0] = Arena(meter, NULL, NULL, 0)


cdef inline void free_chunks(Meter* meter, Chunk* chunk) noexcept nogil:
    cdef Chunk* following
    while chunk != NULL:
        following = chunk.next
        meter.memory_left += chunk.size
        free(chunk)
        chunk = following


cdef inline void close_arena(Arena* arena) noexcept nogil:
    free_chunks(arena.meter, arena.first)
    open_arena(arena, arena.meter)


cdef inline bint advance_chunk(Arena* arena, size_t size) noexcept nogil:
    cdef Chunk** link = &arena.first if arena.chunk == NULL else &arena.chunk.next
    cdef size_t usual = FIRST_CHUNK if arena.chunk == NULL else 2 * arena.chunk.size
    size += ALIGNMENT
    if link[0] == NULL or link[0].size < size or CHUNK_PER_BLOCK:
        free_chunks(arena.meter, link[0])
        if not CHUNK_PER_BLOCK:
            size = max(size, min(usual, <size_t>LARGEST_CHUNK))
        link[0] = <Chunk*>malloc(size) if <int64_t>size <= arena.meter.memory_left else NULL
        if link[0] == NULL:
            return False
        arena.meter.memory_left -= size
        link[0][0] = Chunk(NULL, size)
    arena.chunk = link[0]
    arena.used = ALIGNMENT
    return True


cdef inline void* allocate(Arena* arena, size_t size) noexcept nogil:
    """Uninitialised memory, or NULL past the memory bound."""
    if not CHUNK_PER_BLOCK:
        size = (size + ALIGNMENT - 1) & ~<size_t>(ALIGNMENT - 1)
    if (arena.chunk == NULL or arena.used + size > arena.chunk.size) and not advance_chunk(arena, size):
        return NULL
    arena.used += size
    return <char*>arena.chunk + arena.used - size


cdef inline void* allocate_zeroed(Arena* arena, size_t size) noexcept nogil:
    cdef void* block = allocate(arena, size)
    return NULL if block == NULL else memset(block, 0, size)


cdef inline Mark mark(Arena* arena) noexcept nogil:
    return Mark(arena.chunk, arena.used)


cdef inline void rewind(Arena* arena, Mark to) noexcept nogil:
    """Releases all that was allocated since the mark. The chunks stay, for reuse."""
    arena.chunk = to.chunk
    arena.used = to.used
