"""Saved games, other programs' deals, share codes and pictures."""
