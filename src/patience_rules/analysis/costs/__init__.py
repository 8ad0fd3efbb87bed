"""How promising a position is. The solver and the hints share the list of costs."""
