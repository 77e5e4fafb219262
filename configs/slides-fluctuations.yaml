description: How fast each part of the edge and triangle densities shrinks with n, in a two-block graphon (Röllin's slides)
seed: 1
replicates: 200

grid:
  n: [100, 316, 1000, 3162, 10000]
  gamma: [0.2, 0.5] # at 0.5 both blocks have the same degrees, and the labels matter less

truth:
  model: sbm
  proportions: [gamma, 1 - gamma]
  probs: [[0.8, 0.1], [0.1, 0.8]]

tests:
  - {test: subgraph-density, name: t, motifs: [edge, triangle], parts: true}

figures:
  - kind: rate
    name: edge
    title: Parts of the edge density
    colour: test
    panels: gamma
    tests: ["t:edge", "t:edge-labels", "t:edge-order1"]
    labels: {"t:edge": the whole, "t:edge-labels": from the labels, "t:edge-order1": from single edges}
  - kind: rate
    name: triangle
    title: Parts of the triangle density
    colour: test
    panels: gamma
    tests: ["t:triangle", "t:triangle-labels", "t:triangle-order1", "t:triangle-order2", "t:triangle-order3"]
    labels:
      "t:triangle": the whole
      "t:triangle-labels": from the labels
      "t:triangle-order1": from single edges
      "t:triangle-order2": from two edges
      "t:triangle-order3": from three edges
