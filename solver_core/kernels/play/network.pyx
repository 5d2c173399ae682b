from libc.math cimport exp
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from solver_core.kernels.arena cimport allocate, allocate_zeroed
from solver_core.kernels.budget cimport OK, spend
from solver_core.kernels.play.encoding cimport BOARD_INPUTS, CELL_INPUTS, encode, open_encoding
from solver_core.kernels.play.scenario cimport TIE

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
    float cell_first[<int>CELL_INPUTS + 1][<int>CELL_WIDTH]
    float cell_second[<int>CELL_WIDTH + 1][<int>UNITS]
    float board_first[<int>POOLED + <int>BOARD_INPUTS + 1][<int>BOARD_WIDTH]
    float board_second[<int>BOARD_WIDTH + 1][<int>UNITS]
    float log_odds[<int>UNITS + 1]


SHAPES = (
    (CELL_INPUTS + 1, CELL_WIDTH),
    (CELL_WIDTH + 1, UNITS),
    (POOLED + <int>BOARD_INPUTS + 1, BOARD_WIDTH),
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
    if network == NULL or open_encoding(&network.encoding, arena, like) != OK:
        return NULL
    network.seen_inputs = <uint8_t*>allocate_zeroed(arena, CELL_INPUTS << SEEN_BITS)  # no cell is all zeros
    network.seen_outputs = <float*>allocate(arena, (UNITS << SEEN_BITS) * sizeof(float))
    return NULL if network.seen_inputs == NULL or network.seen_outputs == NULL else network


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


cdef const float* read_cell(Network* network, const uint8_t* rounded) noexcept nogil:
    cdef uint64_t word = 0, place = 0
    cdef float inputs[<int>CELL_INPUTS]
    cdef float hidden[CELL_WIDTH]
    cdef Py_ssize_t index
    for index in range(<int>CELL_INPUTS // 8):
        memcpy(&word, rounded + 8 * index, 8)
        place = (place + word) * 0x9E3779B97F4A7C15ULL
    place >>= 64 - <int>SEEN_BITS
    cdef uint8_t* seen = network.seen_inputs + place * <int>CELL_INPUTS
    cdef float* outputs = network.seen_outputs + place * <int>UNITS
    if memcmp(seen, rounded, CELL_INPUTS) != 0:
        memcpy(seen, rounded, CELL_INPUTS)
        for index in range(<int>CELL_INPUTS):
            inputs[index] = rounded[index] * <float>(1.0 / 255)
        apply_layer(weights.cell_first[0], inputs, CELL_INPUTS, hidden, CELL_WIDTH)
        apply_layer(weights.cell_second[0], hidden, CELL_WIDTH, outputs, UNITS)
    return outputs


cdef double run_layers(Network* network) noexcept nogil:
    cdef const Encoding* encoding = &network.encoding
    cdef float sums[UNITS]
    cdef float inputs[<int>POOLED + <int>BOARD_INPUTS]
    cdef float hidden[BOARD_WIDTH]
    cdef const float* outputs
    cdef Py_ssize_t cell, unit
    memset(sums, 0, sizeof(sums))
    for cell in range(encoding.cell_count):
        outputs = read_cell(network, encoding.rounded + cell * <int>CELL_INPUTS)
        for unit in range(<int>UNITS):
            sums[unit] += outputs[unit]
    for unit in range(<int>UNITS):
        inputs[unit] = sums[unit] / <float>MANY
        inputs[<int>UNITS + unit] = sums[unit] / (sums[unit] + <float>1)
    memcpy(inputs + <int>POOLED, &encoding.board, sizeof(encoding.board))
    apply_layer(weights.board_first[0], inputs, POOLED + <int>BOARD_INPUTS, hidden, BOARD_WIDTH)
    apply_layer(weights.board_second[0], hidden, BOARD_WIDTH, sums, UNITS)
    cdef double log_odds = weights.log_odds[<int>UNITS]
    for unit in range(<int>UNITS):
        log_odds += sums[unit] * weights.log_odds[unit]
    return 1 / (1 + exp(-log_odds))


cdef Ending forecast(Network* network, Scenario* scenario, double* chance) noexcept nogil:
    if scenario.log_layouts <= TIE:
        chance[0] = 1
        return OK
    encode(&network.encoding, scenario)
    chance[0] = run_layers(network)
    cdef int work = WORK_PER_FORECAST + WORK_PER_CELL * network.encoding.cell_count
    return spend(scenario.engine.lasting.meter, work)
