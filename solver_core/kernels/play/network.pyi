SHAPES: tuple[tuple[int, int], ...]
"""Of each layer's weights, as in `Network` in network.pxd."""
