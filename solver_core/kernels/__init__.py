"""The hot loops, in Cython. Internal: use them through the other modules of `solver_core`.

    exact/     what a position proves, and its probabilities
    explain/   the next step of an explanation
    rate/      how hard a layout is
    play/      guesses, and whole games
    deal/      dealing layouts, and judging them
    repair/    changing a layout until it needs no guess
    puzzles/   choosing the clues of a puzzle
    square/    what works only on the square grid: a faster judge, planting, and clicks

A kernel's `.pxd` says how it works, and declares what other kernels may call. Its `.pyx`, if it has one, is
the code, and its `.pyi` describes what Python may call. Begin with grid.pxd, by which all of them know which
cells are neighbours.
"""
