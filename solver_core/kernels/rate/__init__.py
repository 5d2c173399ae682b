"""Plays a known layout in rounds, to say how hard it is. Begin with rounds.pxd."""
