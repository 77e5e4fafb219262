"""Power studies and goodness-of-fit tests for random graphs.

Each function runs the command of its name. A keyword is one of its flags:
`no_report=True` is `--no-report`.

A design is a dict, a path, or the name of a built-in one. A function may stand for a test or a
model. A network is a networkx or igraph graph, a matrix, a data frame of edges, or a path.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import pandas as pd

from ._call import Call, Error
from ._results import Graphs, Study, Verdict

__all__ = [
    "Error",
    "Graphs",
    "Study",
    "Verdict",
    "explain",
    "plan",
    "read",
    "run",
    "sample",
    "solve",
    "test",
]


def run(design: Any, **flags: Any) -> Any:
    """Runs a design. Returns its Study or, for a group such as "paper", a dict of them."""
    with Call("run") as call:
        folders = json.loads(call.run(call.design(design), format="json", **flags))
    studies = {row["study"]: Study(row["folder"]) for row in folders}
    return studies if len(studies) > 1 else studies.popitem()[1]


def read(folder: str | Path) -> Study:
    """Opens a study's folder."""
    return Study(folder)


def plan(design: Any, **flags: Any) -> pd.DataFrame:
    """Checks a design, and returns each cell's theoretical power and cost."""
    with Call("plan") as call:
        return pd.DataFrame(json.loads(call.run(call.design(design), format="json", **flags)))


def solve(design: Any, axis: str = "n", **flags: Any) -> pd.DataFrame:
    """Finds the value of an axis at which each test reaches a power."""
    with Call("solve") as call:
        text = call.run(call.design(design), f"--for={axis}", format="json", **flags)
    return pd.DataFrame(json.loads(text))


def sample(design: Any, replicates: int | str = 1, **flags: Any) -> Graphs:
    """Returns a cell's first replicates, or a range such as "11..20". cell is a dict."""
    span = replicates if isinstance(replicates, str) else f"1..{replicates}"
    with Call("sample") as call:
        edges, nodes = call.folder / "edges.parquet", call.folder / "nodes.parquet"
        call.run(call.design(design), replicates=span, output=edges, nodes=nodes, **flags)
        return Graphs(pd.read_parquet(edges), pd.read_parquet(nodes))


def test(network: Any, **flags: Any) -> Verdict:
    """Tests a network, or a list of them, against a null such as h0="degrees"."""
    with Call("test") as call:
        networks = network if isinstance(network, list) else [network]
        if len(networks) == 1 and "by" not in flags:
            flags.setdefault("figures", call.folder / "figures")
        text = call.run(*call.networks(networks, flags), format="json", **flags)
        return Verdict(json.loads(text), Path(flags.get("figures", call.folder)))


def explain(network: Any, **flags: Any) -> Verdict:
    """Finds what explains a network. With output=FOLDER, it keeps the model and the page."""
    with Call("explain") as call:
        folder = flags.setdefault("output", call.folder / "explained")
        text = call.run(*call.networks([network], flags), format="json", **flags)
        return Verdict(json.loads(text), Path(folder) / "figures")
