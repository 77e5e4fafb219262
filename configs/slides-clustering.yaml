description: Clustering by the motifs' χ² against spectral clustering, for 1 to 10 blocks (Röllin's slides)
seed: 1
replicates: 100

grid:
  n: [200]
  K: {from: 1, to: 10, step: 1}

truth:
  model: sbm
  proportions: [0.25, 0.25, 0.25, 0.25]
  probs: # a core and its periphery, twice
    - [0.8, 0.5, 0.1, 0.1]
    - [0.5, 0.1, 0.1, 0.1]
    - [0.1, 0.1, 0.8, 0.5]
    - [0.1, 0.1, 0.5, 0.1]

tests:
  - {test: motif, name: spectral, fit: spectral, blocks: K}
  - {test: motif, name: refined, fit: motif, blocks: K}

figures:
  - {kind: line, name: chi2, title: Mean χ² after clustering, x: K, y: mean, log: y, tests: ["spectral:chi2", "refined:chi2"]}
  - {kind: table, name: accuracy, title: Share of labels recovered, x: K, colour: test, y: accuracy, tests: ["spectral:chi2", "refined:chi2"]}
