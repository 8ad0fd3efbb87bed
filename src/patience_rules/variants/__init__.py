"""The built-in games, and the registry that finds a game by its key."""
