"""FreeCell, Klondike and Golf, written with the public API of patience-rules alone."""

from more_games.freecell import FreeCell
from more_games.golf import Golf
from more_games.klondike import Klondike

__all__ = ["FreeCell", "Golf", "Klondike"]
