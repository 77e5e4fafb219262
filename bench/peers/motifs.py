"""Five centred subgraph counts of a given graph, whose drawing is not timed.

Each is summed over all copies, as is its variance (Kaur and Roellin 2021).
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from common import POOL, Array, Cell, Run, Workload, pool_loop
from numba import njit
from numpy.random import Generator

PATTERNS = {
    "two_star": [(0, 1), (0, 2)],
    "triangle": [(0, 1), (1, 2), (0, 2)],
    "four_cycle": [(0, 1), (1, 2), (2, 3), (0, 3)],
    "three_path": [(0, 1), (1, 2), (2, 3)],
    "three_star": [(0, 1), (0, 2), (0, 3)],
}
BLOCKS = np.array(
    [
        [0.45, 0.34, 0.82, 0.60],
        [0.34, 0.70, 0.98, 0.57],
        [0.82, 0.98, 0.03, 0.82],
        [0.60, 0.57, 0.82, 0.25],
    ]
)


class Subgraphs:
    """Four equal blocks, scaled by n^-exponent. The peers treat P as any matrix.

    rho and beta are not used.
    """

    def __init__(
        self, n: int, rho: float, exponent: float, beta: float | None, rng: Generator
    ) -> None:
        self.n, self.beta = n, None
        labels = np.arange(n) % 4
        self.P = BLOCKS[np.ix_(labels, labels)] * n**-exponent
        np.fill_diagonal(self.P, 0)
        self.rho = self.P.sum() / (n * (n - 1))
        uppers = [np.triu(rng.random((n, n)) < self.P) for _ in range(POOL)]
        self.graphs = [y | y.T for y in uppers]

    def sanity(self, rows: Array) -> dict[str, float]:
        return {"z_" + name: z for name, z in zip(PATTERNS, rows[:POOL].mean(0))}


WORKLOAD = Workload(Subgraphs, [Cell(200), Cell(800)])


def combine(
    r: Array,
    q: Array,
    c: Array,
    fourth: float,
    r_a_r: float,
    trace3: float,
    trace4: float,
) -> Array:
    """Pattern sums from the row sums of A, A*A and A*A*A, and four scalars."""
    return np.array(
        [
            (r @ r - q.sum()) / 2,
            trace3 / 6,
            (trace4 - 2 * (q @ q) + fourth) / 8,
            (r_a_r - 2 * (r @ q) + c.sum() - trace3) / 2,
            (r**3 - 3 * r * q + 2 * c).sum() / 6,
        ]
    )


def pattern_sums(a: Array) -> Array:
    """Sum over all copies of each pattern of the product of a over its edges."""
    square, aa = a @ a.T, a * a  # a @ a.T goes to the symmetric kernel, syrk
    r = a @ np.ones(len(a), a.dtype)
    sums = r, square.diagonal(), np.vecdot(aa, a), np.vdot(aa, aa), r @ a @ r
    traces = np.vdot(square, a), np.vdot(square, square)
    terms: list[Any] = [np.asarray(v, float) for v in sums + traces]
    return combine(*terms)


compiled_combine = njit(combine)


@njit(fastmath=True)
def fused_sums(a: Array, square: Array) -> Array:
    n = len(a)
    r, q, c = np.empty(n), np.empty(n), np.empty(n)
    fourth = trace3 = trace4 = r_a_r = 0.0
    for i in range(n):
        s1 = s2 = s3 = 0.0
        for j in range(n):
            v, w = np.float64(a[i, j]), np.float64(square[i, j])
            s1, s2, s3, fourth = (
                s1 + v,
                s2 + v * v,
                s3 + v * v * v,
                fourth + (v * v) ** 2,
            )
            trace3, trace4 = trace3 + v * w, trace4 + w * w
        r[i], q[i], c[i] = s1, s2, s3
    for i in range(n):
        s1 = 0.0
        for j in range(n):
            s1 += a[i, j] * r[j]
        r_a_r += r[i] * s1
    return compiled_combine(r, q, c, fourth, r_a_r, trace3, trace4)


def subgraph_peer(dtype: type, fused: bool) -> Callable[[Subgraphs, Generator], Run]:
    def make(d: Subgraphs, rng: Generator) -> Run:
        P: Array = d.P.astype(dtype)
        a, square = np.empty_like(P), np.empty_like(P)

        def sums() -> Array:
            return fused_sums(a, np.matmul(a, a.T, out=square)) if fused else pattern_sums(a)

        def test(y: Array) -> Array:
            np.subtract(y, P, out=a)
            counts = sums()
            np.multiply(P, np.subtract(1, P, out=a), out=a)
            return counts / np.sqrt(sums())

        return pool_loop(test, d.graphs)

    return make


WORKLOAD.peer("numpy-f64")(subgraph_peer(np.float64, fused=False))
WORKLOAD.peer("numpy-f32")(subgraph_peer(np.float32, fused=False))
WORKLOAD.peer("numba-blas-f64")(subgraph_peer(np.float64, fused=True))
WORKLOAD.peer("numba-blas-f32")(subgraph_peer(np.float32, fused=True))
