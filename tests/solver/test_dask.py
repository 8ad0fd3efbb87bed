import pytest

from patience_rules import Verdict, get_variant, survey

distributed = pytest.importorskip("distributed", reason="Dask is not installed: run nox -s dask")


@pytest.fixture(scope="module")
def executor():
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # The scheduler serves HTTP even without a dashboard, by default on every interface.
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client.get_executor()


def test_a_local_dask_cluster_gives_the_same_results(executor):
    variant, seeds = get_variant("spider-1"), range(8)
    here = list(survey(variant, seeds, max_nodes=215))
    assert {solution.verdict for _, solution in here} == {Verdict.WON, Verdict.UNKNOWN}
    assert list(survey(variant, seeds, executor=executor, max_nodes=215)) == here


def test_closing_a_survey_leaves_an_equal_one_running(executor):
    closed, kept = (
        survey("forty-thieves", range(24), executor=executor, max_nodes=3_000) for _ in range(2)
    )
    assert next(closed) == next(kept)
    closed.close()
    assert [seed for seed, _ in kept] == list(range(1, 24))
