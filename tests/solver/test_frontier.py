from collections import Counter

from hypothesis import given, strategies as st

from patience_rules.analysis.solver.frontier import Frontier

TAKE = None
ARRIVALS = st.tuples(st.integers(-20, 20), st.sampled_from([0, 1, 2, 2**40 - 1]))


def test_look_alikes_make_way_for_a_dearer_position():
    frontier = Frontier(look_alike_cost=10)
    for number, (cost, likeness) in enumerate([(1, 7), (2, 7), (3, 7), (15, 8)]):
        frontier.add(number, cost, likeness)
    assert list(iter(frontier.take, None)) == [0, 1, 3, 2]
    assert not frontier


@given(st.integers(0, 9), st.lists(st.just(TAKE) | ARRIVALS, max_size=60))
def test_it_gives_the_cheapest_and_loses_none(look_alike_cost, actions):
    frontier, waiting, taken = Frontier(look_alike_cost), {}, Counter()

    def urgency(number):
        cost, likeness = waiting[number]
        return cost + look_alike_cost * taken[likeness], -number

    for number, action in enumerate(actions + [TAKE] * len(actions)):
        if action is not TAKE:
            frontier.add(number, *action)
            waiting[number] = action
        else:
            assert frontier or not waiting
            best = min(waiting, key=urgency, default=None)
            assert frontier.take() == best
            if best is not None:
                taken[waiting.pop(best)[1]] += 1
