"""Boards for games in which cards only leave the table, so that a position is a few bits."""
