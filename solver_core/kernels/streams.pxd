# The random streams, exactly as docs/specification.md defines them. No number drawn here may ever change.
#
# A seed's key and a candidate's index give one stream, in constant time, so candidates can be dealt
# in any order. SplitMix64 fills each generator's whole state, so no stream starts from a weak state.

from libc.stdint cimport uint32_t, uint64_t


cdef enum Generator:  # in the order of `generation.Rng`
    PCG = 0
    MT19937
    XORSHIFT128PLUS
    LCG


cdef enum:
    TWISTER_WORDS = 624
    TWISTER_REACH = 397


cdef struct Stream:
    Generator generator
    uint64_t first  # the state; for the twister, the place of its next word
    uint64_t second  # pcg's increment, or the second half of xorshift's state
    uint32_t twister[TWISTER_WORDS]


cdef inline uint64_t splitmix(uint64_t start, uint64_t index) noexcept nogil:
    """Output number `index`, from 0, of SplitMix64."""
    cdef uint64_t word = start + (index + 1) * 0x9E3779B97F4A7C15ULL
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ (word >> 27)) * 0x94D049BB133111EBULL
    return word ^ (word >> 31)


cdef inline void open_stream(
    Stream* stream, Generator generator, uint64_t key, uint64_t candidate
) noexcept nogil:
    cdef uint64_t start = splitmix(key, candidate), word
    cdef int index
    stream.generator = generator
    stream.first = splitmix(start, 0)
    stream.second = splitmix(start, 1)
    if generator == PCG:
        stream.second |= 1
    elif generator == MT19937:
        stream.first = 0
        for index in range(TWISTER_WORDS // 2):
            word = splitmix(start, index)
            stream.twister[2 * index] = word >> 32
            stream.twister[2 * index + 1] = <uint32_t>word


cdef inline uint32_t next_pcg(Stream* stream) noexcept nogil:
    cdef uint64_t state = stream.first
    cdef uint32_t word = <uint32_t>(((state >> 18) ^ state) >> 27), turn = state >> 59
    stream.first = state * 6364136223846793005ULL + stream.second
    return (word >> turn) | (word << (-turn & 31))


cdef inline uint32_t next_mt19937(Stream* stream) noexcept nogil:
    # Lazy twist: a word is renewed as it is drawn, since most candidates draw far fewer than all 624.
    cdef uint32_t* words = stream.twister
    cdef int here = stream.first, following = (here + 1) % TWISTER_WORDS
    cdef uint32_t word = (words[here] & 0x80000000U) | (words[following] & 0x7FFFFFFFU)
    word = words[(here + TWISTER_REACH) % TWISTER_WORDS] ^ (word >> 1) ^ (-(word & 1) & 0x9908B0DFU)
    words[here] = word
    stream.first = following
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680U
    word ^= (word << 15) & 0xEFC60000U
    return word ^ (word >> 18)


cdef inline uint32_t next_xorshift128plus(Stream* stream) noexcept nogil:
    cdef uint64_t older = stream.first, newer = stream.second, mixed = older ^ (older << 23)
    stream.first = newer
    stream.second = mixed ^ newer ^ (mixed >> 18) ^ (newer >> 5)
    return (older + newer) >> 32


cdef inline uint32_t next_lcg(Stream* stream) noexcept nogil:
    stream.first = stream.first * 6364136223846793005ULL + 1442695040888963407ULL
    return stream.first >> 32


cdef inline uint32_t next_word(Stream* stream) noexcept nogil:
    if stream.generator == PCG:
        return next_pcg(stream)
    if stream.generator == MT19937:
        return next_mt19937(stream)
    if stream.generator == XORSHIFT128PLUS:
        return next_xorshift128plus(stream)
    return next_lcg(stream)


cdef inline uint32_t below(Stream* stream, uint32_t bound) noexcept nogil:
    """An unbiased integer from 0 to `bound` - 1, by Lemire's method. The bound must not be 0."""
    cdef uint64_t product
    while True:
        product = <uint64_t>next_word(stream) * bound
        # The first test nearly always settles it, and spares the division.
        if <uint32_t>product >= bound or <uint32_t>product >= -bound % bound:
            return product >> 32
