"""Write one network into a folder, in every format of networkx, igraph and pandas.

A file's name starts with what it keeps: "whole" (isolated nodes too) or "edges",
then "named" or "numbered". Files with "club" in their name keep that attribute.
"""

import os
import sys

import igraph
import networkx as nx
import numpy as np
import pandas as pd


def write_networkx(graph: nx.Graph) -> None:
    nx.write_edgelist(graph, "edges-named-dictionaries.txt")
    nx.write_edgelist(graph, "edges-named-dictionaries.csv", delimiter=",")
    nx.write_edgelist(graph, "edges-named-bare.txt.gz", data=False)
    nx.write_weighted_edgelist(graph, "edges-named-weighted.txt")
    nx.write_gml(graph, "whole-named-club-networkx.gml")
    nx.write_graphml(graph, "whole-named-club-networkx.graphml")
    nx.write_graphml(graph.to_directed(), "whole-named-club-directed.graphml.gz")
    nx.write_gexf(graph, "whole-named-club-networkx.gexf")
    nx.write_pajek(graph, "whole-named-club-networkx.net")


def write_igraph(graph: igraph.Graph) -> None:
    graph.write_edgelist("edges-numbered-igraph.txt")
    graph.write_ncol("edges-numbered-igraph.ncol", names=None)
    graph.write_gml("whole-named-club-igraph.gml")
    graph.write_graphml("whole-named-club-igraph.graphml")
    graph.write_graphmlz("whole-named-club-igraph.graphmlz")
    graph.write_pajek("whole-numbered-igraph.net")
    graph.write_adjacency("whole-numbered-igraph.adjacency")


def write_tables(graph: nx.Graph) -> None:
    edges = nx.to_pandas_edgelist(graph)
    edges.to_csv("edges-named-pandas.csv")
    edges.to_csv("edges-named-german.csv", sep=";", decimal=",", index=False)
    edges.to_csv("edges-named-utf16.tsv", sep="\t", encoding="utf-16", index=False)
    edges.to_parquet("edges-named-pandas.parquet")
    edges.astype({"source": "category"}).to_parquet(
        "edges-named-categories.parquet", compression="zstd", row_group_size=10
    )
    pd.DataFrame(nx.convert_node_labels_to_integers(graph).edges).to_csv(
        "edges-numbered-pandas.csv"
    )
    nx.to_pandas_adjacency(graph).to_csv("whole-named-matrix.csv")
    nx.to_pandas_adjacency(graph).to_parquet("whole-named-matrix.parquet")
    indexed = edges.set_axis(["u", "v", "weight"], axis="columns").set_index(["u", "v"])
    indexed.to_parquet("edges-named-indexed.parquet")
    matrix = nx.to_pandas_adjacency(graph)
    matrix.rename_axis("node").to_parquet("whole-named-indexed.parquet")
    matrix.stack().to_csv("whole-named-stack.csv")
    numbered = nx.convert_node_labels_to_integers(graph, first_label=101)
    ids = nx.to_pandas_adjacency(numbered)
    ids.to_csv("whole-numbered-corner.csv", index_label="id")
    ids.to_csv("whole-numbered-rows.csv", header=False)
    ids.to_csv("whole-numbered-columns.csv", index=False)
    ids = ids.rename(columns=str).set_axis(pd.RangeIndex(101, 136, name="id"))
    ids.to_parquet("whole-numbered-range.parquet")
    np.savetxt("whole-numbered-numpy.txt", nx.to_numpy_array(graph))


def main() -> None:
    os.chdir(sys.argv[1])
    graph = nx.relabel_nodes(nx.karate_club_graph(), lambda i: f"é{i:02}")
    graph.add_node("é34", club="None of them")
    for _, _, data in graph.edges(data=True):
        data["weight"] /= 2
    write_networkx(graph)
    write_igraph(igraph.Graph.from_networkx(graph, vertex_attr_hashable="name"))
    write_tables(graph)
    print(*(f"{int(a[1:])}-{int(b[1:])}" for a, b in graph.edges))


if __name__ == "__main__":
    main()
