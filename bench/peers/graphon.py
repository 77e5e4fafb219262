"""A graphon: draw the latent positions and a graph, and find its degrees and W.

The EG design of Ouadah, Robin and Latouche (2020), section 4: two blocks times a
degree function. The numba samplers keep the degrees, not the edges.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from common import (
    CHUNK,
    SAMPLING_CELLS,
    U64,
    Array,
    Run,
    Workload,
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


class EG:
    """Phi(u, v) = g(u) g(v), g(u) = scale * eta(u) * u^(beta - 1), eta = 0.4 or 0.5."""

    def __init__(
        self, n: int, rho: float, exponent: float, beta: float | None, rng: Generator
    ) -> None:
        self.n, self.rho = n, rho * n**-exponent
        self.beta = 1.5 if beta is None else beta

        def moment(k: int) -> float:
            e = k * (self.beta - 1) + 1
            return (0.4**k * 0.5**e + 0.5**k * (1 - 0.5**e)) / e

        self.scale = math.sqrt(self.rho) / moment(1)
        if self.beta < 1 or 0.5 * self.scale >= 1:
            raise ValueError("the graphon reaches 1 at this rho and beta")
        mu = (n - 1) * self.rho
        phi2 = self.rho * self.scale**2 * moment(2)
        self.mu0 = np.full(n, mu)
        self.exact_w = mu - mu * mu + (n - 1) * (n - 2) * phi2
        self.args = (self.scale, self.beta - 1)

    def weights(self, rng: Generator) -> Array:
        u = rng.random(self.n)
        return self.scale * np.where(u < 0.5, 0.4, 0.5) * u ** (self.beta - 1)

    def sanity(self, rows: Array) -> dict[str, float]:
        return degree_sanity(self, rows)


WORKLOAD = Workload(EG, SAMPLING_CELLS)


@njit
def falling_weights(rng: Generator, n: int, scale: float, power: float) -> Array:
    """g(U) in decreasing order, from exponential spacings instead of a sort."""
    g = np.empty(n)
    total = 0.0
    for i in range(n - 1, -1, -1):
        total += rng.standard_exponential()
        g[i] = total
    total += rng.standard_exponential()
    for i in range(n):
        u = g[i] / total
        g[i] = scale * (0.4 if u < 0.5 else 0.5) * (u**power if power else 1.0)
    return g


@WORKLOAD.peer("numpy-dense")
def eg_numpy_dense(d: EG, rng: Generator) -> Run:
    height = min(d.n, 64, max(1, CHUNK // d.n))
    upper = np.triu(np.ones((height, height), bool), 1)

    def draw() -> ArrayLike:
        g, deg = d.weights(rng), np.zeros(d.n, np.int32)
        for s in range(0, d.n, height):
            p = np.outer(g[s : s + height], g[s:])
            hit, h = rng.random(p.shape) < p, len(p)
            hit[:, :h] &= upper[:h, :h]
            deg[s : s + h] += hit.sum(1, dtype=np.int32)
            deg[s:] += hit.sum(0, dtype=np.int32)
        return deg

    return python_loop(draw, d.mu0)


@WORKLOAD.peer("numpy-skip")
def eg_numpy_skip(d: EG, rng: Generator) -> Run:
    """A Poisson multigraph of rate c g_i g_j, thinned to exact Bernoulli edges."""
    top = (0.5 * d.scale) ** 2
    c = -math.log1p(-top) / top

    def draw() -> ArrayLike:
        g = d.weights(rng)
        ends = rng.poisson(g * (c * g.sum() / 2))
        i = np.repeat(np.arange(d.n), ends)
        j = rng.permutation(np.repeat(np.arange(d.n), rng.multinomial(len(i), g / g.sum())))
        code = np.sort((np.minimum(i, j) * d.n + np.maximum(i, j))[i != j])
        i, j = np.divmod(code[np.diff(code, prepend=-1) > 0], d.n)
        p = g[i] * g[j]
        keep = rng.random(len(p)) * -np.expm1(-c * p) < p
        return degrees(d.n, i[keep], j[keep])

    return python_loop(draw, d.mu0)


@njit
def eg_dense(rng: Generator, deg: Array, scale: float, power: float) -> None:
    g = falling_weights(rng, len(deg), scale, power)
    for i in range(len(deg)):
        count = 0
        for j in range(i + 1, len(deg)):
            hit = rng.random() < g[i] * g[j]
            deg[j] += hit
            count += hit
        deg[i] += count


@njit
def eg_simd(rng: Generator, deg: Array, scale: float, power: float) -> None:
    """Every pair against 32 random bits, so p is rounded to 2^-32."""
    g = falling_weights(rng, len(deg), scale, power)
    key, start = U64(rng.integers(0, 1 << 62)), 0
    for i in range(len(deg)):
        later, row, own = deg[i + 1 :], g[i + 1 :], g[i] * 2.0**32
        count: int | np.int32 = 0
        for k in range(len(later)):
            hit = np.int32(random32(key, start + k) + 0.5 < own * row[k])
            later[k] += hit
            count += hit
        deg[i] += count
        start += len(later)


@njit(error_model="numpy")
def eg_skip(rng: Generator, deg: Array, scale: float, power: float) -> None:
    """Miller and Hagberg (2011), renewing the bound only when it has become loose."""
    n = len(deg)
    g = falling_weights(rng, n, scale, power)
    key = U64(rng.integers(0, 1 << 62))
    for i in range(n - 1):
        j, bound = i, g[i] * g[i + 1]
        stride = -1 / math.log1p(-bound)
        while bound > 0:
            j += 1 + int(min(rng.standard_exponential() * stride, 1e15))
            if j >= n:
                break
            p = g[i] * g[j]
            hit = random32(key, i * n + j) * bound < p * 2.0**32
            deg[i] += hit
            deg[j] += hit
            if p < 0.9 * bound:
                bound, stride = p, -1 / math.log1p(-p)


def eg_compiled(draw: Callable[..., Any]) -> Callable[[EG, Generator], Run]:
    return lambda d, rng: lambda reps: compiled_loop(draw, d.args, d.mu0, rng, reps)


WORKLOAD.peer("numba-dense")(eg_compiled(eg_dense))
WORKLOAD.peer("numba-simd")(eg_compiled(eg_simd))
WORKLOAD.peer("numba-skip")(eg_compiled(eg_skip))


@WORKLOAD.peer("igraph-chung-lu", same_model=False)
def eg_igraph(d: EG, rng: Generator) -> Run:
    """python-igraph 1.0.0 truncates the weights to whole numbers, so round them."""
    from igraph import Graph, set_random_number_generator

    set_random_number_generator(None)

    def draw() -> ArrayLike:
        g = d.weights(rng)
        return Graph.Chung_Lu(np.rint(g * g.sum()).tolist(), loops=False).degree()

    return python_loop(draw, d.mu0)


@WORKLOAD.peer("igraph-sbm", same_model=False)
def sbm_igraph(d: EG, rng: Generator) -> Run:
    """The null model (beta = 1) whatever beta is."""
    from igraph import Graph, set_random_number_generator

    set_random_number_generator(None)
    blocks = (np.outer([0.4, 0.5], [0.4, 0.5]) * d.rho / 0.45**2).tolist()

    def draw() -> ArrayLike:
        first = int(rng.binomial(d.n, 0.5))
        return Graph.SBM(blocks, [first, d.n - first]).degree()

    return python_loop(draw, d.mu0)


@WORKLOAD.peer("networkit-chung-lu", same_model=False)
def eg_networkit(d: EG, rng: Generator) -> Run:
    """The generator works with whole-number expected degrees."""
    from networkit.generators import ChungLuGenerator

    def draw() -> ArrayLike:
        g = d.weights(rng)
        expected = np.rint(g * g.sum()).astype(int).tolist()
        return networkit_degrees(ChungLuGenerator(expected).generate())

    return python_loop(draw, d.mu0)


@WORKLOAD.peer("graph-tool-sbm", same_model=False)
def eg_graph_tool(d: EG, rng: Generator) -> Run:
    """A Poisson multigraph, loops and multiple edges left in."""
    from graph_tool.generation import generate_sbm

    one_block = np.zeros(d.n, int)

    def draw() -> ArrayLike:
        g = d.weights(rng)
        graph = generate_sbm(one_block, np.array([[g.sum() ** 2]]), g)
        return graph.degree_property_map("out").a.copy()

    return python_loop(draw, d.mu0)
