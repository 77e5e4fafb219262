"""Times other implementations of simstudy's work, on one thread.

Each workload has a module of its own. environment.yml lists the packages.

Prints one JSON line per (workload, n, rho, peer):
  cpu_s           process CPU seconds per replicate, best batch
  cpu_s_median    the same, median batch
  design_cpu_s    once per cell, shared by the peers (calibrating the model)
  setup_cpu_s     once per cell, this peer's own tables (compilation excluded)
  same_model      false where the peer draws from a simpler or approximate model
  sanity          averages over the timed replicates, beside their exact values

Examples:
  python peers.py                                   # everything, a few minutes
  python peers.py -w independent -n 1000 --rho 0.1
  python peers.py -w graphon -n 10000 --exponent 0.8 --peer numba-skip
  python peers.py --check                           # formulas against brute force
"""

import os

# One thread, and BLAS kernels chosen for the actual CPU. This must precede the imports.
os.environ.update({f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL", "NUMBA")})
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

import argparse
import itertools
import json
import sys
from collections.abc import Callable
from importlib import import_module
from time import process_time

import graphon
import independent
import motifs
import numpy as np
import plug_in
from check import check_all
from common import Array, Cell, Run, generator
from threadpoolctl import threadpool_info

WORKLOADS = {
    "independent": independent.WORKLOAD,
    "graphon": graphon.WORKLOAD,
    "plug-in": plug_in.WORKLOAD,
    "motifs": motifs.WORKLOAD,
}


def timed[T](function: Callable[..., T], *args: object) -> tuple[T, float]:
    start = process_time()
    result = function(*args)
    return result, process_time() - start


def measure(run: Run, seconds: float, batches: int) -> tuple[Array, list[float]]:
    """Grow the batch until it can be timed, then time batches of about `seconds`."""
    reps = len(run(1))  # the first call also pays for page faults
    while True:
        rows, spent = timed(run, reps)
        if spent >= seconds / 10:
            break
        reps = 4 * len(rows)
    reps = max(1, int(seconds * len(rows) / spent))
    results = [timed(run, reps) for _ in range(batches)]
    return np.concatenate([rows for rows, _ in results]), [t / len(rows) for rows, t in results]


def benchmark(workload: str, cell: Cell, options: argparse.Namespace) -> None:
    """Print a line for each peer of one cell."""
    n, rho, exponent = cell
    peers = {
        k: v for k, v in WORKLOADS[workload].peers.items() if not options.peer or k in options.peer
    }
    if not peers:
        return
    build = WORKLOADS[workload].design
    design, design_cpu = timed(build, n, rho, exponent, options.beta, generator(options.seed))
    small = build(64, 0.1, 0, None, generator(0))
    for name, (make, same_model) in peers.items():
        line = {"workload": workload, "n": n, "rho": design.rho, "peer": name}
        try:
            make(small, generator(0))(1)  # import and compile outside the timings
        except ImportError as error:
            print(
                json.dumps(line | {"skipped": f"{error.name} is not installed"}),
                flush=True,
            )
            continue
        run, setup_cpu = timed(make, design, generator(options.seed + 1))
        rows, costs = measure(run, options.seconds, options.batches)
        times = {
            "cpu_s": min(costs),
            "cpu_s_median": np.median(costs),
            "design_cpu_s": design_cpu,
            "setup_cpu_s": setup_cpu,
        }
        line |= {key: float(f"{value:.3g}") for key, value in times.items()}
        line |= {"beta": design.beta, "exponent": exponent, "replicates": len(rows)}
        line["same_model"] = same_model
        line["sanity"] = {k: float(f"{v:.8g}") for k, v in design.sanity(rows).items()}
        print(json.dumps(line), flush=True)
        del run


def print_versions() -> None:
    found: dict[str, object] = {"python": sys.version.split()[0]}
    for name in ("numpy", "numba", "scipy", "igraph", "networkit", "graph_tool"):
        try:
            found[name] = import_module(name).__version__
        except ImportError:
            found[name] = None
    keys = ("internal_api", "version", "architecture", "num_threads")
    found["thread_pools"] = [{k: pool.get(k) for k in keys} for pool in threadpool_info()]
    print(json.dumps(found))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    names = sorted({name for workload in WORKLOADS.values() for name in workload.peers})
    add("-w", "--workload", nargs="+", choices=list(WORKLOADS), default=list(WORKLOADS))
    add("-n", type=int, nargs="+", help="graph sizes (default: the standard cells)")
    add(
        "--rho",
        type=float,
        nargs="+",
        help="with -n: mean densities (default 0.1; not motifs)",
    )
    add(
        "--exponent",
        type=float,
        nargs="+",
        help="with -n: scale p by n^-exponent (default 0)",
    )
    add("--beta", type=float, help="departure from the null (default: HER 1, EG 1.5)")
    add("--peer", nargs="+", choices=names, metavar="PEER", help=", ".join(names))
    add("--seconds", type=float, default=0.2, help="CPU seconds per batch (default 0.2)")
    add("--batches", type=int, default=5, help="timed batches (default 5)")
    add(
        "--seed",
        type=int,
        default=1,
        help="seeds the designs and the numpy and numba peers",
    )
    add("--check", action="store_true", help="verify the peers instead of timing them")
    add(
        "--versions",
        action="store_true",
        help="print package versions and thread counts",
    )
    options = parser.parse_args()
    if (options.rho or options.exponent) and not options.n:
        parser.error("--rho and --exponent need -n")
    if min(options.n or [4]) < 4 or not all(0 < rho < 1 for rho in options.rho or []):
        parser.error("n must be at least 4 and rho between 0 and 1")
    if options.batches < 2 or options.seconds <= 0 or min(options.exponent or [0]) < 0:
        parser.error("--batches must be at least 2, --seconds positive, --exponent at least 0")
    return options


def main() -> None:
    options = parse_options()
    if options.check:
        return check_all()
    if options.versions:
        return print_versions()
    if any(pool["num_threads"] != 1 for pool in threadpool_info()):
        sys.exit("a thread pool has more than one thread")
    for workload in options.workload:
        cells = WORKLOADS[workload].cells
        if options.n:
            rhos = options.rho if options.rho and workload != "motifs" else [0.1]
            grid = itertools.product(options.n, rhos, options.exponent or [0])
            cells = [Cell(*values) for values in grid]
        for cell in cells:
            benchmark(workload, cell, options)


if __name__ == "__main__":
    main()
