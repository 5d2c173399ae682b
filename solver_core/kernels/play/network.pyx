from libc.math cimport exp
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, spend
from solver_core.kernels.play.scenario cimport TIE
from solver_core.kernels.play.encoding cimport BOARD_TRAITS, CELL_TRAITS, open_portrait, portray

import struct
from importlib.resources import files


cdef enum:
    UNITS = 32  # in a second layer. The width of a first layer is a multiple of it
    CELL_WIDTH = 64
    BOARD_WIDTH = 128
    POOLED = 2 * UNITS  # each sum is read twice: as how many, and as whether any
    MANY = 8  # the sum that reads as 1
    SEEN_BITS = 10
    WORK_PER_CELL = 400
    WORK_PER_FORECAST = 3000


# A layer has a row for each input, then a row of biases.
cdef struct Weights:
    float cell_first[<int>CELL_TRAITS + 1][<int>CELL_WIDTH]
    float cell_second[<int>CELL_WIDTH + 1][<int>UNITS]
    float board_first[<int>POOLED + <int>BOARD_TRAITS + 1][<int>BOARD_WIDTH]
    float board_second[<int>BOARD_WIDTH + 1][<int>UNITS]
    float log_odds[<int>UNITS + 1]


SHAPES = (
    (CELL_TRAITS + 1, CELL_WIDTH),
    (CELL_WIDTH + 1, UNITS),
    (POOLED + <int>BOARD_TRAITS + 1, BOARD_WIDTH),
    (BOARD_WIDTH + 1, UNITS),
    (UNITS + 1, 1),
)

cdef Weights weights


cdef load_weights():
    stored = files("solver_core.kernels.play").joinpath("network.bin").read_bytes()
    for index, weight in enumerate(struct.unpack(f"<{sizeof(Weights) // sizeof(float)}f", stored)):
        (<float*>&weights)[<int>index] = weight


load_weights()


cdef Network* open_network(Arena* arena, const Knowledge* like) noexcept nogil:
    cdef Network* network = <Network*>allocate(arena, sizeof(Network))
    if network == NULL or open_portrait(&network.portrait, arena, like) != OK:
        return NULL
    network.seen_traits = <uint8_t*>allocate_zeroed(arena, CELL_TRAITS << SEEN_BITS)  # no cell is all zeros
    network.seen_outputs = <float*>allocate(arena, (UNITS << SEEN_BITS) * sizeof(float))
    return NULL if network.seen_traits == NULL or network.seen_outputs == NULL else network


cdef inline void apply_layer(
    const float* layer, const float* inputs, Py_ssize_t input_count, float* outputs, Py_ssize_t output_count
) noexcept nogil:
    """Each output is summed in one order, so the processor's vectors do not change its bits."""
    cdef float sums[UNITS]
    cdef Py_ssize_t row, unit
    for _ in range(output_count // <int>UNITS):
        for unit in range(<int>UNITS):
            sums[unit] = layer[input_count * output_count + unit]
        for row in range(input_count):
            for unit in range(<int>UNITS):
                sums[unit] += inputs[row] * layer[row * output_count + unit]
        for unit in range(<int>UNITS):
            outputs[unit] = max(sums[unit], <float>0)
        layer += <int>UNITS
        outputs += <int>UNITS


cdef const float* read_cell(Network* network, const uint8_t* traits) noexcept nogil:
    cdef uint64_t word = 0, place = 0
    cdef float inputs[<int>CELL_TRAITS]
    cdef float hidden[CELL_WIDTH]
    cdef Py_ssize_t index
    for index in range(<int>CELL_TRAITS // 8):
        memcpy(&word, traits + 8 * index, 8)
        place = (place + word) * 0x9E3779B97F4A7C15ULL
    place >>= 64 - <int>SEEN_BITS
    cdef uint8_t* seen = network.seen_traits + place * <int>CELL_TRAITS
    cdef float* outputs = network.seen_outputs + place * <int>UNITS
    if memcmp(seen, traits, CELL_TRAITS) != 0:
        memcpy(seen, traits, CELL_TRAITS)
        for index in range(<int>CELL_TRAITS):
            inputs[index] = traits[index] * <float>(1.0 / 255)
        apply_layer(weights.cell_first[0], inputs, CELL_TRAITS, hidden, CELL_WIDTH)
        apply_layer(weights.cell_second[0], hidden, CELL_WIDTH, outputs, UNITS)
    return outputs


cdef double read_portrait(Network* network) noexcept nogil:
    cdef const Portrait* portrait = &network.portrait
    cdef float sums[UNITS]
    cdef float inputs[<int>POOLED + <int>BOARD_TRAITS]
    cdef float hidden[BOARD_WIDTH]
    cdef const float* outputs
    cdef Py_ssize_t cell, unit
    memset(sums, 0, sizeof(sums))
    for cell in range(portrait.cell_count):
        outputs = read_cell(network, portrait.rounded + cell * <int>CELL_TRAITS)
        for unit in range(<int>UNITS):
            sums[unit] += outputs[unit]
    for unit in range(<int>UNITS):
        inputs[unit] = sums[unit] / <float>MANY
        inputs[<int>UNITS + unit] = sums[unit] / (sums[unit] + <float>1)
    memcpy(inputs + <int>POOLED, &portrait.board, sizeof(portrait.board))
    apply_layer(weights.board_first[0], inputs, POOLED + <int>BOARD_TRAITS, hidden, BOARD_WIDTH)
    apply_layer(weights.board_second[0], hidden, BOARD_WIDTH, sums, UNITS)
    cdef double log_odds = weights.log_odds[<int>UNITS]
    for unit in range(<int>UNITS):
        log_odds += sums[unit] * weights.log_odds[unit]
    return 1 / (1 + exp(-log_odds))


cdef Ending forecast(Network* network, Outlook* outlook, double* chance) noexcept nogil:
    if outlook.log_layouts <= TIE:
        chance[0] = 1
        return OK
    portray(&network.portrait, outlook)
    chance[0] = read_portrait(network)
    cdef int work = WORK_PER_FORECAST + WORK_PER_CELL * network.portrait.cell_count
    return spend(outlook.engine.lasting.meter, work)
