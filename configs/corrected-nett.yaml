description: The hard testing problem of the R package nett, one degree-corrected block against four
seed: 1
replicates: 200
alpha: [0.1, 0.25]
grid:
  n: [2000]
truth: # 1 within and 0.15 between, times block factors that give all blocks the same degrees
  model: dcsbm
  proportions: [0.1, 0.2, 0.3, 0.4]
  probs:
    - [2.2877^2, 0.15 * 2.2877 * 1.8144, 0.15 * 2.2877 * 1.5608, 0.15 * 2.2877 * 1.3948]
    - [0.15 * 2.2877 * 1.8144, 1.8144^2, 0.15 * 1.8144 * 1.5608, 0.15 * 1.8144 * 1.3948]
    - [0.15 * 2.2877 * 1.5608, 0.15 * 1.8144 * 1.5608, 1.5608^2, 0.15 * 1.5608 * 1.3948]
    - [0.15 * 2.2877 * 1.3948, 0.15 * 1.8144 * 1.3948, 0.15 * 1.5608 * 1.3948, 1.3948^2]
  weights: pareto(3)
  mean_degree: 5
h0: {model: dcsbm, weights: pareto(3), mean_degree: 5}
tests:
  - {test: nac, fit: dcsbm, calibration: size-adjusted, draws: 399}
  - {test: spectral, fit: dcsbm, calibration: size-adjusted, draws: 399}
  - {test: motif, fit: dcsbm, calibration: size-adjusted, draws: 399}
  - {test: stgof, fit: dcsbm, calibration: size-adjusted, draws: 399}
figures:
  - {kind: roc}
  - {kind: table, x: alpha}
