"""Three games, written with the public API of patience-rules alone."""

from house_games.carpet import Carpet
from house_games.chameleon import Chameleon
from house_games.dead_king_golf import DeadKingGolf

__all__ = ["Carpet", "Chameleon", "DeadKingGolf"]
