"""Times what libraries do of one job, on one thread: libraries.py JOB N [EDGES.csv].

It prints a line of JSON for each library. Graphs have a mean degree of 10.
"""

import json
import math
import sys
import time
from collections.abc import Callable
from typing import Any

import igraph
import networkit as nk
import numpy as np

DEGREE = 10
rng = np.random.default_rng(1)
Jobs = dict[str, Callable[[], Any]]


def preferential(n: int) -> Jobs:
    return {
        "igraph": lambda: igraph.Graph.Barabasi(n, DEGREE // 2),
        "networkit": lambda: nk.generators.BarabasiAlbertGenerator(DEGREE // 2, n).generate(),
    }


def smallworld(n: int) -> Jobs:
    return {
        "igraph": lambda: igraph.Graph.Watts_Strogatz(1, n, DEGREE // 2, 0.1),
        "networkit": lambda: nk.generators.WattsStrogatzGenerator(n, DEGREE // 2, 0.1).generate(),
    }


def geometric(n: int) -> Jobs:
    return {"igraph": lambda: igraph.Graph.GRG(n, math.sqrt(DEGREE / (math.pi * n)))}


def poisson_edges(shares: Any) -> Any:
    """Draws ends in proportion to each node's share of each of 4 blocks, and drops duplicates."""
    n = len(shares)
    rates = np.outer(shares.sum(axis=0), shares.sum(axis=0)) * (1 + 4 * np.eye(4))
    counts = rng.poisson(rates * DEGREE * n / 2 / rates.sum())
    totals = shares.cumsum(axis=0).T.copy()

    def ends(block: int, count: Any) -> Any:
        return np.searchsorted(totals[block], totals[block, -1] * rng.random(count))

    pairs = [(ends(a, count), ends(b, count)) for (a, b), count in np.ndenumerate(counts)]
    first, second = np.concatenate(pairs, axis=1)
    keys = np.sort((np.minimum(first, second) * n + np.maximum(first, second))[first != second])
    return np.divmod(keys[np.diff(keys, prepend=-1) > 0], n)


def dcsbm(n: int) -> Jobs:
    def draw() -> Any:
        return poisson_edges(np.eye(4)[rng.integers(4, size=n)] * (1 + rng.pareto(3, (n, 1))))

    return {"numpy": draw}


def mmsbm(n: int) -> Jobs:
    return {"numpy": lambda: poisson_edges(rng.dirichlet([0.2] * 4, n))}


def observed(n: int) -> igraph.Graph:
    return igraph.Graph(n, np.loadtxt(sys.argv[3], int, delimiter=",").tolist())


def switches(n: int) -> Jobs:
    """Tries as many switches as there are edges."""
    graph = observed(n)
    same = nk.Graph(n)
    for first, second in graph.get_edgelist():
        same.addEdge(first, second)
    chain = nk.randomization.EdgeSwitching(same, 1, False)
    return {"igraph": lambda: graph.rewire(graph.ecount()), "networkit": chain.run}


def distances(n: int) -> Jobs:
    graph = observed(n)
    return {"igraph": lambda: graph.path_length_hist(directed=False)}


def seconds(job: Callable[[], Any]) -> float:
    """Returns the mean CPU time in the best of three batches."""
    best = math.inf
    for _ in range(3):
        start, count = time.process_time(), 0
        while time.process_time() - start < 0.2:
            job()
            count += 1
        best = min(best, (time.process_time() - start) / count)
    return best


if __name__ == "__main__":
    nk.setNumberOfThreads(1)
    for peer, job in globals()[sys.argv[1]](int(sys.argv[2])).items():
        print(json.dumps({"peer": peer, "cpu_s": seconds(job)}))
