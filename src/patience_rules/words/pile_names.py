"""What a pile is called on a given table."""

from __future__ import annotations

from patience_rules.model import PileId
from patience_rules.model.layout import Slot, fitting
from patience_rules.play.view import View
from patience_rules.translator import Translator


class PileNames:
    """Names piles by their roles in a view's layout. With no view, their kinds have to do."""

    def __init__(self, view: View | None, say: Translator) -> None:
        slots = () if view is None else fitting(view.layout, view.piles).slots
        self.slots: dict[PileId, Slot] = {slot.pile: slot for slot in slots}
        self._say = say

    def role(self, place: PileId) -> str | None:
        """The role of the pile's slot, if it has one."""
        return self.slots[place].role if place in self.slots else None

    def with_role(self, role: str) -> list[PileId]:
        """The piles that have this role."""
        return [place for place, slot in self.slots.items() if slot.role == role]

    def __call__(self, place: PileId) -> str:
        say = self._say
        match self.role(place):
            case "place":
                return say("place {number}", number=place.index + 1)
            case "hand":
                return say("the hand")
            case "discards":
                return say("the pile of removed cards")
            case _:
                return say.pile(place)
