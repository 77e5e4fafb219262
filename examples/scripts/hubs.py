"""Two measures of hubs, for {test: script, file: hubs.py}."""

from typing import Any


def statistic(graph: Any, null: Any) -> dict[str, float]:
    degrees = graph.degrees
    return {"largest": degrees.max(), "spread": degrees.std()}
