description: Power of the tests on bipartite graphs, against blocks of rows and columns
seed: 1
replicates: 1000
graph: bipartite
columns: 2 * n
grid:
  n: [30, 100]
  ratio: {from: 1, to: 4, step: 0.5}
truth: {model: sbm, proportions: [0.3, 0.7], blocks: 2, within: ratio, between: 1, mean_degree: 8}
h0: {model: er, mean_degree: 8}
tests:
  - degree
  - {test: motif, motifs: [three-path, four-cycle]}
  - {test: spectral, calibration: size-adjusted, draws: 1999}
figures:
  - {kind: power, x: ratio, colour: test, panels: n, tests: [degree, "motif:three-path", "motif:four-cycle", spectral]}
