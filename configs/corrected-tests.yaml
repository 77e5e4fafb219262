description: Power of all the tests of one degree-corrected block, against blocks, latent space and closure
seed: 1
replicates: 300
grid:
  n: [200]
  kind: [blocks, latent space, closure]
  effect: [0.25, 0.5, 0.75, 1]
truth:
  by: kind
  cases:
    blocks: {model: dcsbm, blocks: 2, within: 1 + 3 * effect, between: 1, weights: pareto(4), mean_degree: 8}
    latent space: {model: latent, positions: normal, kernel: exp(-1.2 * effect * d), mean_degree: 8}
    closure: {model: dcsbm, weights: pareto(4), mean_degree: 8 / (1 + 0.07 * effect), closure: 0.008 * effect}
h0: {model: dcsbm, weights: pareto(4), mean_degree: 8}
tests: # critical values come from one bootstrap draw for each of 999 graphs
  - {test: motif, fit: dcsbm, calibration: pooled, draws: 999}
  - {test: spectral, fit: dcsbm, calibration: pooled, draws: 999}
  - {test: nac, fit: dcsbm, calibration: pooled, draws: 999}
  - {test: stgof, fit: dcsbm, calibration: pooled, draws: 999}
  - {test: ez, fit: dcsbm, calibration: pooled, draws: 999}
  - {test: sgnq, fit: dcsbm, calibration: pooled, draws: 999}
  - {test: max-deviation, fit: dcsbm, calibration: pooled, draws: 999}
figures:
  - {kind: table, x: effect, colour: test, panels: kind}
