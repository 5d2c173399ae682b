"""Makes clue puzzles, by the rule in docs/specification.md. Begin with maker.pyx.

`sheet` holds a layout and the clues that it shows, and `removal` tells whether those still decide it. That
solves `windows` of it, and as a last resort asks `uniqueness`.
"""
