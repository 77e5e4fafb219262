"""Loads a user's script, and answers requests. message.go gives their layout."""

from __future__ import annotations

import linecache
import os
import random
import sys
import traceback
import types
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, NoReturn

requests = sys.stdin.buffer
sys.stdin = open(os.devnull)  # noqa: SIM115
printed = sys.stdout


def read(size: int) -> bytes:
    data = requests.read(size)
    if len(data) < size:
        sys.exit()
    return data


def read_count() -> int:
    return int.from_bytes(read(4), "little")


def read_text() -> str:
    return read(read_count()).decode(errors="replace")


mark, path, source = read_text(), read_text(), read_text()


def reply(lines: list[str]) -> None:
    printed.write("".join(f"{mark}{line}\n" for line in lines))
    printed.flush()


def fold(text: str) -> str:
    return "\t".join(text.replace("\t", " ").splitlines())


def give_up(text: str) -> NoReturn:
    reply(["fatal\t" + fold(text)])
    sys.exit()


def trace(error: BaseException) -> str:
    """Returns the traceback from where it enters the script."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename == "<string>":
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    if isinstance(error, ImportError):
        text += f"Install it for {sys.executable}, or set SIMSTUDY_PYTHON to another Python."
    return text


try:
    import numpy as np
except ImportError as error:
    give_up(trace(error))

Array = np.ndarray


class Graph:
    """One graph. Nodes are numbered from 0, and the rows of a bipartite graph come first."""

    def __init__(self, head: list[int], numbers: Array, at: int) -> None:
        self.seed, self.n, kind, self.rows, self._count = head[:5]
        self.kind = ("undirected", "directed", "bipartite")[kind]
        self._vertices = self.n * (2 if kind == 1 else 1)
        self._numbers, self._at = numbers, at

    def _take(self, start: int, count: int) -> Array:
        start += self._at
        return self._numbers[start : start + count].astype(np.int64)

    @property
    def degrees(self) -> Array:
        return self._take(0, self.n)

    @property
    def in_degrees(self) -> Array:
        return self._take(self._vertices - self.n, self.n)

    @cached_property
    def edges(self) -> Array:
        return self._take(self._vertices, 2 * self._count).reshape(2, -1).T

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def matrix(self) -> Array:
        first, second = self.edges.T
        matrix = np.zeros((self.rows or self.n, self.n - self.rows))
        matrix[first, second - self.rows] = 1
        if self.kind == "undirected":
            matrix[second, first] = 1
        return matrix


class Lacks(BaseException):
    """The probabilities were not sent."""


class Null:
    """The null as fitted to one graph."""

    def __init__(self, graph: Graph, labels: int, classes: Any) -> None:
        self._graph, self._labels, self._classes = graph, labels, classes

    @property
    def labels(self) -> Array | None:
        g = self._graph
        return g._take(g._vertices + 2 * g._count, self._labels) if self._labels else None

    def probabilities(self) -> Array:
        if self._classes is None:
            raise Lacks("this null has no probabilities, or too many; add a fit such as er")
        (classes, between), g = self._classes, self._graph
        columns = classes[g._vertices - g.n + g.rows :]
        matrix = between[np.ix_(classes[: g.rows or g.n], columns)]
        if not g.rows:
            np.fill_diagonal(matrix, 0)
        return matrix


def unpack(numbers: Array, doubles: Array) -> Iterator[tuple[Graph, Null]]:
    at, classes = 0, None
    while at < len(numbers):
        head = numbers[at : at + 7].tolist()
        graph = Graph(head, numbers, at + 7)
        labels, count = head[5:]
        at += 7 + graph._vertices + 2 * graph._count + labels
        if count > 0:
            between, doubles = doubles[: count**2], doubles[count**2 :]
            classes = numbers[at : at + graph._vertices], between.reshape(count, count)
            at += graph._vertices
        yield graph, Null(graph, labels, classes if count else None)


def seed(number: int) -> None:
    random.seed(number)
    np.random.seed(number)


def spell(value: Any) -> str:
    if isinstance(value, tuple) and hasattr(value, "pvalue"):  # a result of SciPy's
        value = {"statistic": value[0], "p_value": value.pvalue}
    if isinstance(value, (float, int, np.number)) or not isinstance(value, Mapping):
        return f"ok\t\t{float(value)!r}"
    return "ok" + "".join(f"\t{' '.join(str(k).split())}\t{float(v)!r}" for k, v in value.items())


def statistic(function: Callable[..., Any], numbers: Array, doubles: Array) -> list[str]:
    lines = []
    for graph, null in unpack(numbers, doubles):
        seed(graph.seed)
        try:
            lines.append(spell(function(graph, null)))
        except (Exception, Lacks) as error:
            kind = "lacks" if isinstance(error, Lacks) else "error"
            summary = " ".join(f"{type(error).__name__}: {error}".split())
            lines.append(f"{kind}\t{summary}\t{fold(trace(error))}")
    return lines


def draw(function: Callable[..., Any], numbers: Array, doubles: Array) -> list[str]:
    number, n, rows = numbers.tolist()
    seed(number)
    sizes = {"columns": n - rows} if rows else {}
    edges = np.asarray(function(rows or n, np.random.default_rng(number), **sizes))
    if edges.size and (edges.shape[1:] != (2,) or (edges != np.round(edges)).any()):
        raise ValueError(f"draw must return m x 2 whole numbers, not {edges.dtype} {edges.shape}")
    return ["\t".join(["ok", *map(str, edges.astype(np.int64).ravel().tolist())])]


def parse_args(text: str) -> dict[str, Any]:
    args: dict[str, Any] = {}
    for name, value in (line.split("\t") for line in text.splitlines()):
        kind, value = value[0], value[1:]
        args[name] = value == "true" if kind == "b" else value
        if kind == "n":
            args[name] = int(float(value)) if float(value).is_integer() else float(value)
    return args


def load() -> types.ModuleType:
    module = sys.modules["script"] = types.ModuleType("script")
    module.__file__ = os.path.abspath(path)
    sys.path.insert(0, os.path.dirname(module.__file__))
    sys.argv = [path]
    linecache.cache[path] = (len(source), None, source.splitlines(True), path)
    exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    return module


def serve() -> None:
    module = load()
    reply(["ok"])
    while True:
        name, args = read_text(), parse_args(read_text())
        integers, doubles = read_count(), read_count()
        numbers = np.frombuffer(read(4 * integers), "<i4")
        reals = np.frombuffer(read(8 * doubles), "<f8")
        function = getattr(module, name, None)
        if not callable(function):
            give_up(f"it defines no function {name}")
        answer = statistic if name == "statistic" else draw
        reply(answer(partial(function, **args), numbers, reals))


try:
    serve()
except Exception as error:
    give_up(trace(error))
