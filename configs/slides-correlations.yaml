description: Under Erdős–Rényi, raw subgraph densities move together and centred counts do not (Röllin's slides)
seed: 1
replicates: 5000

grid:
  n: [200]

truth: {model: er, p: 0.5}

tests:
  - {test: subgraph-density, name: raw}
  - test: motif
    name: centred
    motifs: [edge, two-star, triangle, four-cycle, three-path, three-star, paw, four-star]

figures:
  - {kind: correlation, name: raw, title: Raw subgraph densities, tests: [raw]}
  - kind: correlation
    name: centred
    title: Centred subgraph counts
    tests: ["centred:edge", "centred:two-star", "centred:triangle", "centred:four-cycle",
            "centred:three-path", "centred:three-star", "centred:paw", "centred:four-star"]
