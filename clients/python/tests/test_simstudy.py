import os
import signal
import threading
import time
from pathlib import Path

import igraph
import nbclient
import nbformat
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import simstudy

DESIGN = {
    "replicates": 50,
    "grid": {"n": np.array([20, 30])},
    "truth": {"model": "er", "p": 0.3},
    "h0": {"model": "er", "p": 0.2},
    "tests": ["degree"],
}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_function_sees_the_sampled_graphs():
    factor = 2

    def ends(graph, null):
        return factor * len(graph.edges)

    study = simstudy.run(DESIGN | {"tests": ["degree", ends]})
    graphs = simstudy.sample(DESIGN, 50, cell={"n": 30})
    seen = study.replicates.query("n == 30 and test == 'ends'")
    assert list(seen.statistic) == list(2 * graphs.edges.groupby("graph").size())
    assert len(graphs.nodes) == 50 * 30
    assert simstudy.read(study.folder).summary.equals(study.summary)
    assert "data:image/png" in study._repr_html_()


def test_a_function_draws_the_truth():
    def star(n, rng, leaves):
        return [(0, i + 1) for i in range(leaves)]

    design = DESIGN | {"truth": {"model": star, "args": {"leaves": 3}}}
    assert list(simstudy.sample(design, cell={"n": 20}).edges.to) == [2, 3, 4]


def test_plan_and_solve_agree():
    design = DESIGN | {"h0": {"model": "er", "p": 0.28}}
    n = int(simstudy.solve(design, "n", power=0.8).n_theory[0])
    below, above = simstudy.plan(design, set={"n": [n - 1, n]}).theory_power
    assert below < 0.8 <= above


def test_every_kind_of_network_gives_the_same_statistic():
    graph = nx.karate_club_graph()
    graph.add_node(34, club="Officer", position=(1, 2))
    matrix = nx.to_numpy_array(graph, weight=None)
    edges = nx.to_pandas_edgelist(graph)[["source", "target"]]
    nodes = pd.DataFrame({"id": range(35)})
    for network, flags in [
        (graph, {}),
        (igraph.Graph.from_networkx(graph), {}),
        (matrix, {}),
        (matrix > 0, {}),
        (pd.DataFrame(matrix), {}),
        (scipy.sparse.csr_array(matrix), {}),
        (edges, {"nodes": nodes}),
    ]:
        verdict = simstudy.test(network, tests="degree-variance", draws=19, **flags)
        assert (verdict.n, verdict.edges) == (35, 78)
        assert verdict.results.statistic[0] == pytest.approx(matrix.sum(axis=0).var())


def test_directions_modes_and_lists_carry_over():
    assert simstudy.test(nx.gn_graph(20, seed=1), draws=19).graph == "directed"
    assert simstudy.test(nx.davis_southern_women_graph(), draws=19).graph == "bipartite"
    assert simstudy.test(igraph.Graph.Full_Bipartite(3, 4), draws=19).graph == "bipartite"
    several = simstudy.test([nx.path_graph(9), nx.star_graph(11)], draws=19)
    assert list(several.networks.n) == [9, 12]


def test_explain_finds_the_clubs():
    explained = simstudy.explain(nx.karate_club_graph(), draws=99)
    assert list(explained.terms.query("matters").term) == ["same(club)"]
    assert "network" in explained.figures


def test_errors_are_the_programs_own():
    with pytest.raises(simstudy.Error, match='did you mean "replicates"'):
        simstudy.run(DESIGN | {"replicate": 3})
    with pytest.raises(simstudy.Error, match="ZeroDivisionError"):
        simstudy.test(nx.path_graph(9), tests=[lambda graph, null: 1 / 0])


def test_an_interrupt_stops_the_program():
    def waits(graph, null):
        Path("pid.part").write_text(str(os.getpid()))
        Path("pid.part").rename("pid")
        time.sleep(600)

    def interrupt():
        while not Path("pid").exists():
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        simstudy.run(DESIGN | {"tests": [waits]})
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)


def test_the_example_notebook_shows_figures():
    notebook = nbformat.read(Path(__file__).parent.parent / "example.ipynb", as_version=4)
    nbclient.execute(notebook)
    assert nbformat.writes(notebook).count("data:image/png") >= 2
