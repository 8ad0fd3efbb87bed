"""A game in progress: history, score, time, hints and the player's view. It knows no files."""
