import multiprocessing
import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from itertools import count, islice

import pytest

from patience_rules import DealError, Game, PatienceError, Spider, Verdict, solve, survey

SPIDER = Spider(suits=1)


class Idle(Executor):
    """Runs only the first job that it is given."""

    def __init__(self):
        self.futures, self.calls = [], []

    def submit(self, job, *arguments):
        self.futures.append(Future())
        self.calls.append(pickle.dumps((job, arguments)))
        if len(self.futures) == 1:
            self.futures[0].set_result(job(*arguments))
        return self.futures[-1]


def test_each_seed_is_given_back_with_the_solution_of_its_deal():
    seeds = [2, "monday"]
    solutions = [solve(SPIDER, Game.new(SPIDER, seed=seed).position) for seed in seeds]
    assert list(survey(SPIDER, seeds)) == list(zip(seeds, solutions, strict=True))


def test_a_process_pool_gives_the_same_results_in_the_same_order():
    here = list(survey(SPIDER, range(6), max_nodes=215))
    assert {solution.verdict for _, solution in here} == {Verdict.WON, Verdict.UNKNOWN}
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert list(survey(SPIDER, range(6), executor=pool, max_nodes=215, max_in_flight=3)) == here


def test_endless_seeds_stream():
    assert [seed for seed, _ in islice(survey(SPIDER, count(5), max_nodes=1), 3)] == [5, 6, 7]


def test_work_in_flight_is_bounded_and_is_cancelled_on_closing():
    executor = Idle()
    results = survey(SPIDER, count(), executor=executor, max_nodes=1, max_in_flight=4)
    assert next(results)[0] == 0
    results.close()
    assert [future.cancelled() for future in executor.futures] == [False, True, True, True]


def test_equal_surveys_hand_over_jobs_that_can_be_told_apart():
    executors = Idle(), Idle()
    for executor in executors:
        next(survey(SPIDER, [1], executor=executor, max_nodes=1))
    assert executors[0].calls != executors[1].calls


@pytest.mark.parametrize(
    ("seeds", "options", "error", "words"),
    [
        ("123", {}, TypeError, "seeds must be a range"),
        (100, {}, TypeError, "seeds must be a range"),
        ([1], {"executor": 4}, TypeError, "must be Executor"),
        ([1], {"max_nodes": -1}, PatienceError, "max_nodes"),
        ([1], {"max_in_flight": 0}, PatienceError, "max_in_flight"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(seeds, options, error, words):
    with pytest.raises(error, match=words):
        survey(SPIDER, seeds, **options)


def test_a_bad_seed_is_refused_when_it_is_reached():
    with pytest.raises(DealError, match="negative"):
        list(survey(SPIDER, [1, -1], executor=Idle(), max_nodes=1))
