"""Independent edges: draw a graph, and find its degrees and W.

The HER design of Ouadah, Robin and Latouche (2020), section 4, in which
logit p_ij = a + x_ij'(1, 1, beta). The covariates are drawn once for each cell.
The numba samplers keep the degrees, not the edges.
"""

import math
from functools import cached_property
from typing import Any

import numpy as np
from common import (
    SAMPLING_CELLS,
    TOLERANCE,
    U64,
    Array,
    Run,
    Workload,
    chunks,
    compiled_loop,
    degree_sanity,
    degrees,
    networkit_degrees,
    python_loop,
    random32,
)
from numba import njit
from numpy.random import Generator
from numpy.typing import ArrayLike


class HER:
    """Pairs i < j in row order, with probabilities scaled by n^-exponent."""

    def __init__(
        self, n: int, rho: float, exponent: float, beta: float | None, rng: Generator
    ) -> None:
        self.n, self.m = n, n * (n - 1) // 2
        self.beta = 1.0 if beta is None else beta
        self.rho = rho * n**-exponent
        self.x = rng.standard_normal((3, n)) * math.sqrt(math.pi) / 2
        nodes = np.arange(n, dtype=np.int32)
        self.i = np.repeat(nodes, n - 1 - nodes)
        self.j = np.concatenate([nodes[i + 1 :] for i in range(n)])
        eta = self.covariate(0) + self.covariate(1)
        p0 = self.calibrate(eta, rho) * n**-exponent
        self.mu0 = degrees(n, self.i, self.j, p0)
        self.p = p0
        if self.beta:
            eta += self.beta * self.covariate(2)
            self.p = self.calibrate(eta, rho) * n**-exponent

    def covariate(self, c: int) -> Array:
        x = self.x[c]
        return np.concatenate([np.abs(x[i + 1 :] - x[i]) for i in range(self.n)])

    def calibrate(self, eta: Array, rho: float) -> Array:
        """expit(a + eta), with a such that its mean is rho."""
        odds = np.exp(eta)
        scale = rho / odds.mean()  # exp(a), from below: Newton then rises to the root
        for _ in range(100):
            total = slope = 0.0
            for s in chunks(self.m):
                p = odds[s] / (odds[s] + 1 / scale)
                total += p.sum()
                slope += p.sum() - float(p @ p)
            step = (rho * self.m - total) / slope
            scale *= 1 + step
            if abs(step) < TOLERANCE:
                return odds / (odds + 1 / scale)
        raise ArithmeticError("the intercept did not converge")

    @cached_property
    def exact_w(self) -> float:
        mu = degrees(self.n, self.i, self.j, self.p)
        return 2 * (self.p.sum() - self.p @ self.p) / self.n + np.mean((mu - self.mu0) ** 2)

    def sanity(self, rows: Array) -> dict[str, float]:
        return degree_sanity(self, rows)


WORKLOAD = Workload(HER, SAMPLING_CELLS)


@WORKLOAD.peer("numpy-dense")
def her_numpy_dense(d: HER, rng: Generator) -> Run:
    parts = [(d.p[s], d.i[s], d.j[s]) for s in chunks(d.m)]

    def draw() -> ArrayLike:
        deg: Any = 0
        for p, i, j in parts:
            hit = np.flatnonzero(rng.random(len(p)) < p)
            deg += degrees(d.n, i[hit], j[hit])
        return deg

    return python_loop(draw, d.mu0)


@WORKLOAD.peer("numpy-skip")
def her_numpy_skip(d: HER, rng: Generator) -> Run:
    """Poisson points on the cumulative hazard; a pair that is hit is an edge."""
    hazard = np.cumsum(-np.log1p(-d.p))

    def draw() -> ArrayLike:
        points = np.sort(rng.random(rng.poisson(hazard[-1]))) * hazard[-1]
        hit = np.searchsorted(hazard, points)
        hit = hit[np.diff(hit, prepend=-1) > 0]
        return degrees(d.n, d.i[hit], d.j[hit])

    return python_loop(draw, d.mu0)


@njit
def her_dense(rng: Generator, deg: Array, p: Array) -> None:
    k = 0
    for i in range(len(deg)):
        count = 0
        for j in range(i + 1, len(deg)):
            hit = rng.random() < p[k]
            deg[j] += hit
            count += hit
            k += 1
        deg[i] += count


@WORKLOAD.peer("numba-dense")
def her_numba_dense(d: HER, rng: Generator) -> Run:
    return lambda reps: compiled_loop(her_dense, (d.p,), d.mu0, rng, reps)


@njit
def her_simd(rng: Generator, deg: Array, threshold: Array) -> None:
    key, start = U64(rng.integers(0, 1 << 62)), 0
    for i in range(len(deg)):
        later = deg[i + 1 :]
        row = threshold[start : start + len(later)]
        count: int | np.int32 = 0
        for k in range(len(later)):
            hit = np.int32(random32(key, start + k) < row[k])
            later[k] += hit
            count += hit
        deg[i] += count
        start += len(later)


@WORKLOAD.peer("numba-simd")
def her_numba_simd(d: HER, rng: Generator) -> Run:
    """Every pair against a 32-bit threshold, so p is rounded to 2^-32."""
    threshold = np.minimum(d.p * 2.0**32 + 0.5, 2.0**32 - 1).astype(np.uint32)
    return lambda reps: compiled_loop(her_simd, (threshold,), d.mu0, rng, reps)


@njit
def her_skip(rng: Generator, deg: Array, starts: Array, ceilings: Array, pairs: Array) -> None:
    key = U64(rng.integers(0, 1 << 62))
    for b in range(len(ceilings)):
        stride = -1 / math.log1p(-ceilings[b]) if ceilings[b] < 1 else 0.0
        k = starts[b] - 1
        while True:
            k += 1 + int(min(rng.standard_exponential() * stride, 1e15))
            if k >= starts[b + 1]:
                break
            pair = pairs[k]
            hit = random32(key, k) * ceilings[b] < pair.p * 2.0**32
            deg[pair.i] += hit
            deg[pair.j] += hit


@WORKLOAD.peer("numba-skip")
def her_numba_skip(d: HER, rng: Generator) -> Run:
    """Pairs bucketed by half-octave of p; geometric skips, then thinning."""
    bucket = np.minimum(-2 * np.log2(d.p), 255).astype(np.uint8)
    order = np.argsort(bucket, kind="stable")
    pairs = np.empty(d.m, [("p", "f8"), ("i", "u4"), ("j", "u4")])
    pairs["p"], pairs["i"], pairs["j"] = d.p[order], d.i[order], d.j[order]
    sizes = np.bincount(bucket)
    starts = np.concatenate([[0], np.cumsum(sizes[sizes > 0])])
    args = (starts, np.maximum.reduceat(pairs["p"], starts[:-1]), pairs)
    return lambda reps: compiled_loop(her_skip, args, d.mu0, rng, reps)


@WORKLOAD.peer("igraph-gnp", same_model=False)
def gnp_igraph(d: HER, rng: Generator) -> Run:
    from igraph import Graph, set_random_number_generator

    set_random_number_generator(None)  # the C generator; the default calls into Python
    return python_loop(lambda: Graph.Erdos_Renyi(d.n, d.rho).degree(), d.mu0)


@WORKLOAD.peer("networkit-gnp", same_model=False)
def gnp_networkit(d: HER, rng: Generator) -> Run:
    from networkit.generators import ErdosRenyiGenerator

    source = ErdosRenyiGenerator(d.n, d.rho)
    return python_loop(lambda: networkit_degrees(source.generate()), d.mu0)
