SHAPES: tuple[tuple[int, int], ...]
"""Of each layer's weights, as `Weights` in network.pyx has them."""
