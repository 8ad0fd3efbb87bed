"""Hints, dead ends, safe moves and the solver. Nothing here knows `Game`."""
