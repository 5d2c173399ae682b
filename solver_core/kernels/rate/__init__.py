"""Plays a known layout in rounds, to say how hard it is, and steers a layout towards a rating."""
