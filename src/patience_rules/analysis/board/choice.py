from __future__ import annotations
from patience_rules.analysis.board.removal.one_pile import OnePileBoard
def only_leave(traits, position):
    return traits.follows_on is not None
def removal_board(traits, position, weights, *, masked):
    if only_leave(traits, position): return OnePileBoard(traits, position, weights, masked=masked)
