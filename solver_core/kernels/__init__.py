"""The hot loops, in Cython. Internal: use them through the other modules of `solver_core`.

    exact/     what a position proves, and its probabilities
    explain/   the next step of an explanation
    rate/      how hard a layout is
    play/      guesses, and whole games
    square/    dealing, repair and clicks, whose methods work only on the square grid

A kernel's `.pxd` says how it works, and declares what other kernels may call. Its `.pyx`, if it has one, is
the code, and its `.pyi` describes what Python may call.

The kernels outside square/ have methods that would suit other grids, but their code still assumes rows of
square cells with eight neighbours each. clues.pxd has the offsets and the masks of neighbours, uncovering.pyx
spreads a click over a 3x3, and json_grids.pyx writes numbers up to 8. Each folder's docstring lists its own
assumptions. The other files here have none.
"""
