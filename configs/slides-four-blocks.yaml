description: Each centred subgraph count against 1 to 8 fitted blocks, when there are four (Röllin's slides)
seed: 1
replicates: 200

grid:
  n: [200]
  K: {from: 1, to: 8, step: 1}

truth:
  model: sbm
  proportions: [0.25, 0.25, 0.25, 0.25]
  probs:
    - [0.45, 0.34, 0.82, 0.60]
    - [0.34, 0.70, 0.98, 0.57]
    - [0.82, 0.98, 0.03, 0.82]
    - [0.60, 0.57, 0.82, 0.25]

tests:
  - test: motif
    motifs: [edge, two-star, triangle, four-cycle, three-path, three-star, paw, four-star]
    fit: vem
    blocks: K

figures:
  - {kind: table, name: means, title: Mean of each statistic by the number of blocks fitted, x: K, colour: test, y: mean}
  - {kind: power, name: rejections, title: Rejections by the number of blocks fitted, x: K, panels: test}
