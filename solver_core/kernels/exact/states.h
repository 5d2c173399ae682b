/* A state gives each open clue a lane of bits, and joins.pxi works on all the lanes at once. A clue may have
   as many cells as the top bit of its lane stands for.

   narrow: one word, with 16 lanes for clues of up to 8 cells. Nearly every component fits.
   wide: four words, with 48 lanes for clues of up to 16 cells. The compiler's vectors give it the operators. */

#include <stdint.h>

#ifndef WIDE_STATES

typedef uint64_t State;
#define LANE_BITS 4
#define LANE_ONES 0x1111111111111111ULL
#define NO_LANES 0ULL
#define one_in_lane(slot) (1ULL << LANE_BITS * (slot))
#define any_lane(state) ((state) != 0)
#define folded(state) (state)

#else

typedef uint64_t State __attribute__((vector_size(32), aligned(8)));
#define LANE_BITS 5
#define LANES_IN_WORD 12
#define NO_LANES ((State){0})
#define LANE_ONES (NO_LANES + 0x0084210842108421ULL)
#define one_in_lane(slot) \
    ({ State one = NO_LANES; one[(slot) / LANES_IN_WORD] = 1ULL << LANE_BITS * ((slot) % LANES_IN_WORD); one; })
#define any_lane(state) ({ State words = (state); (words[0] | words[1] | words[2] | words[3]) != 0; })
#define folded(state) \
    ({ State words = (state); \
       words[0] + words[1] * 0xBF58476D1CE4E5B9ULL + words[2] * 0x94D049BB133111EBULL \
           + words[3] * 0xD6E8FEB86659FD93ULL; })

#endif
