"""What the workloads share: the table of peers, and loops over replicates."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import NDArray

CHUNK = 1 << 16  # pairs per numpy call, so that temporaries stay in cache
POOL = 8  # graphs drawn in advance, where the drawing is not timed
TOLERANCE = 1e-6  # Newton stops after a step this small; the error is about its square
U64 = np.uint64

Array = NDArray[Any]
Run = Callable[[int], Array]  # takes a number of replicates, and returns a row for each
Make = Callable[[Any, Generator], Run]  # sets a peer up for a design


class Cell(NamedTuple):
    """A size, and a mean density that is then scaled by n^-exponent."""

    n: int
    rho: float = 0.1
    exponent: float = 0


SAMPLING_CELLS = [
    Cell(100),
    Cell(1000),
    Cell(1000, 10**-2.5),
    Cell(10000),
    Cell(10000, 0.1, 0.8),
]


class Peer(NamedTuple):
    make: Make
    same_model: bool


@dataclass
class Workload:
    """A design, its standard cells, and the peers that run it."""

    design: Callable[[int, float, float, float | None, Generator], Any]
    cells: Sequence[Cell]
    peers: dict[str, Peer] = field(default_factory=dict)

    def peer(self, name: str, same_model: bool = True) -> Callable[[Make], Make]:
        """Return a decorator that adds a peer."""

        def register(make: Make) -> Make:
            self.peers[name] = Peer(make, same_model)
            return make

        return register


class Sampled(Protocol):
    """A design whose density and mean of W are known exactly."""

    rho: float

    @property
    def exact_w(self) -> float: ...


def generator(seed: int) -> Generator:
    return np.random.Generator(np.random.PCG64DXSM(seed))


def chunks(m: int) -> list[slice]:
    return [slice(s, min(s + CHUNK, m)) for s in range(0, m, CHUNK)]


def degrees(n: int, i: Array, j: Array, weights: Array | None = None) -> Array:
    return np.bincount(i, weights, n) + np.bincount(j, weights, n)


def python_loop(draw: Callable[..., Any], mu0: Array) -> Run:
    """Repeat draw() -> degrees; the rows are (density, W)."""
    n = len(mu0)

    def run(reps: int) -> Array:
        out = np.empty((reps, 2))
        for r in range(reps):
            deg = np.asarray(draw())
            gap = deg - mu0
            out[r] = deg.sum() / (n * (n - 1)), gap @ gap / n
        return out

    return run


@njit(fastmath=True)
def compiled_loop(
    draw: Callable[..., Any],
    args: tuple[Any, ...],
    mu0: Array,
    rng: Generator,
    reps: int,
) -> Array:
    """Repeat draw(rng, degrees, *args); the rows are (density, W)."""
    n = len(mu0)
    out = np.empty((reps, 2))
    deg = np.empty(n, np.int32)
    for r in range(reps):
        deg[:] = 0
        draw(rng, deg, *args)
        total, squares = 0, 0.0
        for i in range(n):
            total += deg[i]
            squares += (deg[i] - mu0[i]) ** 2
        out[r, 0], out[r, 1] = total / (n * (n - 1)), squares / n
    return out


@njit(inline="always")
def random32(key: np.uint64, k: int) -> np.uint32:
    """The top 32 bits of output k of SplitMix64. Stateless, so loops vectorise."""
    z = key + U64(k) * U64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> U64(30))) * U64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> U64(27))) * U64(0x94D049BB133111EB)
    return np.uint32((z ^ (z >> U64(31))) >> U64(32))


def degree_sanity(design: Sampled, rows: Array) -> dict[str, float]:
    return {
        "density": rows[:, 0].mean(),
        "density_exact": design.rho,
        "mean_w": rows[:, 1].mean(),
        "mean_w_se": rows[:, 1].std(ddof=1) / math.sqrt(len(rows)),
        "mean_w_exact": design.exact_w,
    }


def networkit_degrees(graph: object) -> list[float]:
    from networkit.centrality import DegreeCentrality

    return DegreeCentrality(graph).run().scores()


def pool_loop(test: Callable[[Any], Any], graphs: list[Any]) -> Run:
    """Apply test to the graphs in turn; every batch makes whole passes."""

    def run(reps: int) -> Array:
        return np.array([test(g) for _ in range(-(-reps // POOL)) for g in graphs])

    return run
