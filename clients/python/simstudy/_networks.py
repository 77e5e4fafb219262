"""Writes the usual graph objects as files that the program reads."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ElementTree, SubElement

import numpy as np
import pandas as pd


def write_network(network: Any, new_path: Callable[[str], Path], flags: dict[str, Any]) -> str:
    if isinstance(network, (str, os.PathLike)):
        return os.path.abspath(network)
    path = new_path("network")
    if hasattr(network, "is_directed"):
        write_graph(network, path, flags)
    elif hasattr(network, "tocoo"):
        from scipy.io import mmwrite

        with path.open("wb") as file:
            mmwrite(file, network)
    elif isinstance(network, pd.DataFrame):
        is_matrix = not pd.api.types.is_numeric_dtype(network.index)
        network.to_csv(path, index=is_matrix or network.index.equals(network.columns))
    else:
        pd.DataFrame(np.asarray(network) * 1).to_csv(path, index=False, header=False)
    return str(path)


def write_graph(graph: Any, path: Path, flags: dict[str, Any]) -> None:
    """Writes a graph of networkx or igraph as GraphML, which keeps isolated nodes."""
    if hasattr(graph, "vs"):
        nodes = [(v.attributes().get("name", v.index), v.attributes()) for v in graph.vs]
        edges = [(nodes[i][0], nodes[j][0]) for i, j in graph.get_edgelist()]
    else:
        nodes, edges = list(graph.nodes(data=True)), list(graph.edges())
    if graph.is_directed():
        flags.setdefault("directed", True)
    direction = "directed" if graph.is_directed() else "undirected"
    root = Element("graphml")
    for name in dict.fromkeys(name for _, attributes in nodes for name in attributes):
        SubElement(root, "key", {"id": str(name), "for": "node", "attr.name": str(name)})
    body = SubElement(root, "graph", edgedefault=direction)
    for name, attributes in nodes:
        node = SubElement(body, "node", id=str(name))
        for key, value in attributes.items():
            if np.isscalar(value) and not pd.isna(value):
                SubElement(node, "data", key=str(key)).text = str(value)
    for source, target in edges:
        SubElement(body, "edge", source=str(source), target=str(target))
    ElementTree(root).write(path, "utf-8", xml_declaration=True)
