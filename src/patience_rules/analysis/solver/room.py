"""How many columns one suit takes up, in the easier game of `relaxation`.

A *tally* is an integer with two bits for each level, which count the suit's cards of that level.
"""

from __future__ import annotations

from typing import Final

from patience_rules.analysis.card_sets import LEVELS

NO_LEVEL: Final = -1
TWO_OF_EACH: Final = sum(2 << 2 * level for level in range(LEVELS))


def count(tally: int, level: int) -> int:
    """How many cards of a level a tally has."""
    return tally >> 2 * level & 3


def has_all_below(tally: int, level: int) -> bool:
    """Whether a tally has both cards of every lower level."""
    return not (tally ^ TWO_OF_EACH) & (1 << 2 * level) - 1


def spaces_needed(freed: int, tops: int, arriving: int) -> int:
    """The fewest emptied columns that the freed cards need.

    A card of level `arriving` has just come from the waste, and so hosts nothing.
    """
    low = 0
    while freed >> 2 * low & 2:
        low += 1
    fewest, last = 2 * LEVELS, (freed.bit_length() - 1) // 2
    # The lower foundation is best as high as it goes. The other may leave cards down as hosts.
    for high in range(low, LEVELS + 1):
        needed, hosts = 0, tops >> 2 * last + 2 & 3
        for level in range(last, low - 1, -1):
            cards = freed >> 2 * level & 3
            guests = cards - (level < high)
            if guests > hosts:
                needed += guests - hosts
            hosts = (tops >> 2 * level & 3) + guests - (level == arriving and guests == cards)
        if needed < fewest:
            fewest = needed
        if not (fewest and freed >> 2 * high & 3):
            break
    return fewest


def piles_needed(present: int, buried: int, arriving: int) -> int:
    """The fewest columns in use, if any card that is not buried in the waste may come to help.

    Two chains climb the levels from the foundations. A buried card breaks one, and a card that is
    present where no chain passes starts another, which costs a column.
    """
    rooted, loose, needed = 2, 0, 0
    for level in range(LEVELS):
        room, cards = 2 - (buried >> 2 * level & 3), present >> 2 * level & 3
        if rooted > room:
            rooted = room
        if rooted + loose > room:
            loose = room - rooted
        if level == arriving and not rooted:
            loose, needed = min(loose, room - 1) + 1, needed + 1
        if cards > rooted + loose:
            needed += cards - rooted - loose
            loose = cards - rooted
    return needed
