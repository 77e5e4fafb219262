"""What the functions return, and how a notebook shows it."""

from __future__ import annotations

import base64
import html
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ._call import Error


def read_figures(folder: Path) -> dict[str, bytes]:
    return {path.stem: path.read_bytes() for path in sorted(folder.glob("*.png"))}


def as_html(text: str, table: pd.DataFrame, figures: dict[str, bytes]) -> str:
    parts = [f"<p>{html.escape(text)}</p>", table.to_html(max_rows=20, max_cols=14, index=False)]
    for name, png in figures.items():
        source = "data:image/png;base64," + base64.b64encode(png).decode()
        parts.append(f'<img alt="{html.escape(name)}" width="720" src="{source}">')
    return "\n".join(parts)


class Graphs(NamedTuple):
    """Sampled graphs. The column graph has the replicate, and nodes are numbered from 1."""

    edges: pd.DataFrame
    nodes: pd.DataFrame


class Study:
    """A study's folder. Its tables are attributes: summary, replicates, quantiles and so on."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).absolute()
        if not (self.folder / "summary.parquet").exists():
            raise Error(f"{folder} has no tables; run the study, or merge its shards")
        self.summary = pd.read_parquet(self.folder / "summary.parquet")

    def __getattr__(self, table: str) -> pd.DataFrame:
        if table == "folder" or not (self.folder / f"{table}.parquet").exists():
            raise AttributeError(f"the study has no table {table}")
        return pd.read_parquet(self.folder / f"{table}.parquet")

    @property
    def figures(self) -> dict[str, bytes]:
        """The figures as PNG, by name."""
        return read_figures(self.folder / "figures")

    def __repr__(self) -> str:
        return f"Study in {self.folder}\n{self.summary}"

    def _repr_html_(self) -> str:
        return as_html(f"Study in {self.folder}", self.summary, self.figures)


class Verdict:
    """The program's JSON as attributes, such as p_value. Lists of records are data frames."""

    def __init__(self, fields: dict[str, Any], figures: Path) -> None:
        for name, value in fields.items():
            is_table = isinstance(value, list) and value and isinstance(value[0], dict)
            setattr(self, name, pd.DataFrame(value) if is_table else value)
        self.figures = read_figures(figures)
        self._text = fields.get("paragraph") or fields["verdict"]
        self._table = pd.DataFrame(fields.get("rungs") or fields.get("results") or [])

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the verdict has no {name}")

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return as_html(self._text, self._table, self.figures)
