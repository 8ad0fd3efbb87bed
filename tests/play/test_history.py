import gc
from random import Random

from more_games import FreeCell

from patience_rules import Game
from patience_rules.play.history import newest_first, pop, push


def test_a_stack_acts_as_a_list_does_and_never_changes():
    random, stack, items, kept = Random(1), None, [], []
    for number in range(3_000):
        if items and random.random() < 0.4:
            item, stack = pop(stack)
            assert item == items.pop()
        else:
            stack = push(number, stack)
            items.append(number)
        if number % 100 == 0:
            kept.append((stack, items[::-1]))
    for stack, items in kept:
        assert list(newest_first(stack)) == items


def depth(game):
    """The longest chain of tuples that the game holds, which freeing it would recurse along."""
    levels, level = 0, [game]
    while level := {id(each): each for each in gc.get_referents(*level) if type(each) is tuple}:
        levels, level = levels + 1, level.values()
    return levels


def test_a_long_game_is_shallow():
    game = Game.new(FreeCell(), seed=1).play("t1-c1")
    for _ in range(2_000):
        game = game.play("c1-c2").play("c2-c1")
    for _ in range(2_000):
        game = game.undo()
    for _ in range(1_000):
        game = game.redo()
    assert 4 < depth(game) < 12
