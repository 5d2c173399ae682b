"""Reads recorded games. See docs/games.md.

`../binary_formats.py` tells the binary formats apart. Each module gives a `Recording` of mouse events,
and `mouse.py` plays those into a `Replay`. The scores in a file's header are not used, and its checksum is
not verified, so a recording that is read may still have been forged.

The files also hold names, device ids and tokens. The readers skip those, and no message quotes them.
"""
