"""Recorded games. See docs/replays.md.

`signatures.py` tells the binary formats apart. Each format's module gives a `Recording` of mouse events, and
`mouse.py` plays those into a `Replay`. The files also hold names, device ids and tokens. The readers step
over those, and no message quotes them.
"""
