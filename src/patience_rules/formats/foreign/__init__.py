"""The deals, boards and solutions of PySolFC, fc-solve, Solvitaire and black-hole-solitaire."""
