"""The commands that need no server. `noguess solve` is the function `solve` in `solve.py`, and so on."""

SUMMARIES = {
    "generate": "Deal a board that needs no guess.",
    "puzzle": "Make a clue puzzle that has one answer.",
    "solve": "Find the safe cells, mines and probabilities of a position.",
    "hint": "Point to the easiest way to a safe cell, or on in a puzzle.",
    "read": "Read a position from a screenshot, a link or any text.",
    "verify": "Check whether a layout can be cleared without a guess.",
    "play": "Play a game in the terminal.",
    "review": "Grade every move of a recorded game.",
    "batch": "Generate or solve in bulk, into a file that can be resumed.",
    "simulate": "Play whole games and measure the win rate.",
}
