"""Checks of the peers against exact values and brute force."""

import itertools
import math

import graphon
import independent
import motifs
import numpy as np
import plug_in
from common import degrees, generator
from numpy.random import Generator


def check_all() -> None:
    """Check every peer that draws from the model asked for."""
    rng = generator(0)
    check_sampling(rng)
    check_plug_in(rng)
    check_motifs(rng)
    print("all checks passed")


def check_sampling(rng: Generator) -> None:
    for workload, rho in itertools.product((independent.WORKLOAD, graphon.WORKLOAD), (0.1, 0.01)):
        design = workload.design(70, rho, 0, None, rng)
        for name, (make, same_model) in workload.peers.items():
            if same_model:
                rows = make(design, rng)(20000)
                error = rows.mean(0) - (design.rho, design.exact_w)
                assert (np.abs(error) < 4.5 * rows.std(0) / len(rows) ** 0.5).all(), name


def check_plug_in(rng: Generator) -> None:
    d = plug_in.PlugIn(30, 0.2, 0, None, rng)
    y = np.bincount(d.graphs[0], minlength=d.m)
    coef = plug_in.newton(d.X, d.X @ y, np.zeros(3))
    p = plug_in.expit(coef @ d.X)
    assert np.abs(d.X @ (y - p)).max() < 1e-8
    s = np.zeros((d.n, d.n))
    s[d.i, d.j] = s[d.j, d.i] = p * (1 - p)
    triples = itertools.combinations(range(d.n), 3)
    wedges = sum(s[i, j] * (s[i, k] + s[j, k]) + s[i, k] * s[j, k] for i, j, k in triples)
    sd = 2 / d.n * math.sqrt(s[d.i, d.j] @ (1 - 2 * p) ** 2 + wedges)
    w, mean = np.mean(degrees(d.n, d.i, d.j, y - p) ** 2), s.sum() / d.n
    for name, (make, _) in plug_in.WORKLOAD.peers.items():
        assert np.allclose(make(d, rng)(1)[0], [(w - mean) / sd, w, mean, sd, coef[1]]), name


def check_motifs(rng: Generator) -> None:
    d = motifs.Subgraphs(8, 0, 0, None, rng)
    a, v, z = d.graphs[0] - d.P, d.P * (1 - d.P), []
    for edges in motifs.PATTERNS.values():
        maps = itertools.permutations(range(d.n), 4)
        copies = {frozenset(tuple(sorted((f[i], f[j]))) for i, j in edges) for f in maps}
        count, variance = (sum(math.prod(x[e] for e in c) for c in copies) for x in (a, v))
        z.append(count / math.sqrt(variance))
    for name, (make, _) in motifs.WORKLOAD.peers.items():
        assert np.allclose(make(d, rng)(1)[0], z, atol=1e-4 if "f32" in name else 1e-10), name
