"""What is said to a player, in each language: a game's rules, its table, moves and refusals."""
