import pytest

from patience_rules import Verdict, get_variant, survey

distributed = pytest.importorskip("distributed", reason="Dask is not installed: run nox -s dask")


def test_a_local_dask_cluster_gives_the_same_results():
    variant, seeds = get_variant("spider-1"), range(8)
    here = list(survey(variant, seeds, max_nodes=215))
    assert {solution.verdict for _, solution in here} == {Verdict.WON, Verdict.UNKNOWN}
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
        executor = client.get_executor()
        assert list(survey(variant, seeds, executor=executor, max_nodes=215)) == here
