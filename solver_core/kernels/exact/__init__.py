"""The exact engine: what follows from a set of clues, and how many layouts fit them.

Every layout that fits the clues and the total is taken as equally likely. A position goes through:

    knowledge       closes it under `pair`
    frontier        groups cells that touch the same clues into boxes, and linked boxes into components
    decomposition   finds a tree decomposition of each component, from an order that `ordering` gives
    component       compiles that into a circuit, by `joins`. With no dead ends, it gives `enumeration`
    series          counts the circuit's layouts by their number of mines
    weighing        multiplies the components together, weighs them by the total, and gives probabilities

`engine` runs the last five for other kernels, and `analysis` runs them all for Python.

Time and memory are exponential in the width of the tree, which stays small in real games of any size. The
worst case is a lattice of clues two cells apart. There is no estimate to fall back on: the answer is exact,
or the budget runs out.
"""
