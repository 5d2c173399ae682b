"""Makes clue puzzles, by the rule in docs/specification.md. Begin with maker.pyx.

`sheet` holds a layout and the clues that it shows, and `windows` tells whether those still decide it.
"""
