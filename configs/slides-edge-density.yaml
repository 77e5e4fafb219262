description: The edge density of a two-block graphon under its limit law, normal or shifted χ² (Röllin's slides)
seed: 1
replicates: 1000

grid:
  n: [10000]
  gamma: [0.2, 0.5]

truth:
  model: sbm
  proportions: [gamma, 1 - gamma]
  probs: [[0.8, 0.1], [0.1, 0.8]]

# At gamma = 0.5 the labels' part is a shifted χ², and the edges add normal noise of the same size.
tests:
  - {test: subgraph-density, name: t, motifs: [edge], parts: true}

figures:
  - kind: histogram
    name: limit-laws
    title: The edge density and the labels' part of it
    panels: [test, gamma]
    tests: ["t:edge", "t:edge-labels"]
    labels: {"t:edge": the whole, "t:edge-labels": from the labels}
