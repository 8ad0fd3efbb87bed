"""Positions and their moves, in a form that is quick to search, for any variant."""
