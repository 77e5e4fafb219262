"""The plug-in test of a given HER graph, whose drawing is not timed.

A logistic fit of an intercept and two covariates to all pairs, and then W, its
mean and its variance (Ouadah, Robin and Latouche 2020, section 4).
"""

import math
from collections.abc import Callable

import numpy as np
from common import (
    CHUNK,
    POOL,
    TOLERANCE,
    Array,
    Cell,
    Run,
    Workload,
    degrees,
    pool_loop,
)
from independent import HER
from numba import njit
from numpy.random import Generator

Outcome = tuple[float, ...]  # z, W, its mean, its sd and the first slope


class PlugIn(HER):
    """HER graphs as edge lists. Newton starts from the fit to the true p."""

    def __init__(
        self, n: int, rho: float, exponent: float, beta: float | None, rng: Generator
    ) -> None:
        super().__init__(n, rho, exponent, beta, rng)
        self.X = np.stack([np.ones(self.m), self.covariate(0), self.covariate(1)])
        cold = np.array([math.log(self.rho / (1 - self.rho)) - 2, 1, 1])
        self.start = newton(self.X, self.X @ self.p, cold)
        self.graphs = [np.flatnonzero(rng.random(self.m) < self.p) for _ in range(POOL)]

    def sanity(self, rows: Array) -> dict[str, float]:
        return dict(zip(("z", "w", "w_mean", "w_sd", "slope"), rows[:POOL].mean(0)))


WORKLOAD = Workload(PlugIn, [Cell(316), Cell(1000)])


def expit(t: Array) -> Array:
    return 1 / (1 + np.exp(-t))


def newton(X: Array, target: Array, start: Array) -> Array:
    """Solve X p(coef) = target, where target = X y is the sufficient statistic."""
    coef = start.copy()
    for _ in range(50):
        score, information = target.copy(), np.zeros((3, 3))
        for s in range(0, X.shape[1], CHUNK // 8):
            x = X[:, s : s + CHUNK // 8]
            p = expit(coef @ x)
            score -= x @ p
            information += (x * (p * (1 - p))) @ x.T
        step = np.linalg.solve(information, score)
        coef += step
        if np.abs(step).max() < TOLERANCE:
            return coef
    raise ArithmeticError("the logistic fit did not converge")


@njit
def standardise(
    deg: Array, mu: Array, var: Array, skew: float, var_squares: float, slope: float
) -> Outcome:
    """From node sums of p and s = p(1-p), and pair sums of s(1-2p)^2 and s^2."""
    n = len(deg)
    w, mean = np.sum((deg - mu) ** 2) / n, var.sum() / n
    sd = 2 / n * math.sqrt(skew + np.sum(var**2) / 2 - var_squares)
    return (w - mean) / sd, w, mean, sd, slope


@WORKLOAD.peer("numpy-newton")
def plug_in_numpy(d: PlugIn, rng: Generator) -> Run:
    j = d.j.astype(np.intp)
    row_starts = np.searchsorted(d.i, np.arange(d.n - 1))

    def node_sums(v: Array) -> Array:
        return np.append(np.add.reduceat(v, row_starts), 0) + np.bincount(j, v, d.n)

    def test(edges: Array) -> Outcome:
        coef = newton(d.X, d.X.take(edges, 1).sum(1), d.start)
        p = expit(coef @ d.X)
        s = p * (1 - p)
        deg, squares = degrees(d.n, d.i[edges], d.j[edges]), s @ s
        skew = s.sum() - 4 * squares  # (1 - 2p)^2 = 1 - 4s
        return standardise.py_func(deg, node_sums(p), node_sums(s), skew, squares, coef[1])

    return pool_loop(test, d.graphs)


@njit(fastmath=True, error_model="numpy")
def row_by_exp(p: Array, i: int, coef: Array, x: Array, e: Array) -> None:
    x1, x2, a1, a2 = x[0, i + 1 :], x[1, i + 1 :], x[0, i], x[1, i]
    c0, c1, c2 = coef[0], coef[1], coef[2]
    for k in range(len(p)):
        p[k] = 1 / (1 + math.exp(-c0 - c1 * abs(x1[k] - a1) - c2 * abs(x2[k] - a2)))


@njit(fastmath=True, error_model="numpy")
def row_by_factors(p: Array, i: int, coef: Array, x: Array, e: Array) -> None:
    """exp(b |x_i - x_j|) is a product of two node terms: no exp per pair."""
    x1, x2, a1, a2 = x[0, i + 1 :], x[1, i + 1 :], x[0, i], x[1, i]
    up1, up2, down1, down2 = e[0, i + 1 :], e[1, i + 1 :], e[2, i + 1 :], e[3, i + 1 :]
    u1, u2, d1, d2, base = e[0, i], e[1, i], e[2, i], e[3, i], math.exp(coef[0])
    for k in range(len(p)):
        above1, below1 = up1[k] * d1, down1[k] * u1
        above2, below2 = up2[k] * d2, down2[k] * u2
        odds = base * (above1 if x1[k] > a1 else below1) * (above2 if x2[k] > a2 else below2)
        p[k] = odds / (1 + odds)


@njit(fastmath=True, error_model="numpy")
def plug_in(
    fill_row: Callable[..., None], x: Array, ends_i: Array, ends_j: Array, start: Array
) -> Outcome:
    n = x.shape[1]
    deg, t1, t2 = np.zeros(n), 0.0, 0.0
    for k in range(len(ends_i)):
        i, j = ends_i[k], ends_j[k]
        deg[i] += 1
        deg[j] += 1
        t1 += abs(x[0, i] - x[0, j])
        t2 += abs(x[1, i] - x[1, j])

    coef, buffer, e, done = start.copy(), np.empty(n), np.empty((4, n)), False
    for _ in range(50):
        e[0], e[1] = np.exp(coef[1] * x[0]), np.exp(coef[2] * x[1])
        e[2:] = 1 / e[:2]
        if done:
            break
        g0 = g1 = g2 = h00 = h01 = h02 = h11 = h12 = h22 = 0.0
        for i in range(n - 1):
            p, x1, x2 = buffer[: n - 1 - i], x[0, i + 1 :], x[1, i + 1 :]
            a1, a2 = x[0, i], x[1, i]
            fill_row(p, i, coef, x, e)
            for k in range(len(p)):
                u, v, s = abs(x1[k] - a1), abs(x2[k] - a2), p[k] * (1 - p[k])
                g0, g1, g2 = g0 + p[k], g1 + p[k] * u, g2 + p[k] * v
                h00, h01, h02 = h00 + s, h01 + s * u, h02 + s * v
                h11, h12, h22 = h11 + s * u * u, h12 + s * u * v, h22 + s * v * v
        information = np.array([[h00, h01, h02], [h01, h11, h12], [h02, h12, h22]])
        step = np.linalg.solve(information, np.array([len(ends_i) - g0, t1 - g1, t2 - g2]))
        coef += step
        done = np.abs(step).max() < TOLERANCE
    if not done:
        raise ArithmeticError("the logistic fit did not converge")

    mu, var, squares = np.zeros(n), np.zeros(n), 0.0
    for i in range(n - 1):
        p, later_mu, later_var = buffer[: n - 1 - i], mu[i + 1 :], var[i + 1 :]
        fill_row(p, i, coef, x, e)
        own_mu = own_var = 0.0
        for k in range(len(p)):
            q = p[k]
            s = q * (1 - q)
            later_mu[k] += q
            later_var[k] += s
            own_mu, own_var, squares = own_mu + q, own_var + s, squares + s * s
        mu[i] += own_mu
        var[i] += own_var
    return standardise(deg, mu, var, var.sum() / 2 - 4 * squares, squares, coef[1])


def plug_in_compiled(
    fill_row: Callable[..., None],
) -> Callable[[PlugIn, Generator], Run]:
    @njit
    def test(x: Array, ends_i: Array, ends_j: Array, start: Array) -> Outcome:
        return plug_in(fill_row, x, ends_i, ends_j, start)

    def make(d: PlugIn, rng: Generator) -> Run:
        graphs = [(d.i[edges], d.j[edges]) for edges in d.graphs]
        return pool_loop(lambda ends: test(d.x, *ends, d.start), graphs)

    return make


WORKLOAD.peer("numba-newton")(plug_in_compiled(row_by_exp))
WORKLOAD.peer("numba-simd")(plug_in_compiled(row_by_factors))
