"""Three games, written with the public API of patience-rules alone."""

from house_games.aces_up import AcesUp
from house_games.chameleon import Chameleon
from house_games.dead_king_golf import DeadKingGolf

__all__ = ["AcesUp", "Chameleon", "DeadKingGolf"]
