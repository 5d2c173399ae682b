"""The exact engine: what follows from a set of clues, and how many layouts fit them."""
