"""The tools that fit weights: of a guess's score, of the network that forecasts a win, and of glyphs."""
