"""Choosing a guess, and playing whole games. Begin with adviser.pxd.

It works on any grid, but for two parts that are used only on the square one: the network with its inputs, and
the shapes of possible 50/50s in `forced_guesses`. The look-ahead's `weights` were fitted on squares. They
only rank guesses, so elsewhere they can cost wins, but cannot make a result wrong.
"""
