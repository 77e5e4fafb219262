description: Size-adjusted power of five tests against two planted communities of equal degree
seed: 1
replicates: 1000

grid:
  n: [200]
  rho: [0.03, 0.1] # mean edge probability
  gap: {from: 0, to: 0.8, step: 0.1} # within a community rho·(1 + gap), between them rho·(1 − gap)

truth:
  model: sbm
  proportions: [0.5, 0.5]
  probs: [[1 + gap, 1 - gap], [1 - gap, 1 + gap]]
  density: rho
h0: {model: er, p: rho}

tests: # critical values come from h0, so that every test rejects 5% of true nulls
  - {test: degree, calibration: size-adjusted, draws: 1999}
  - {test: degree-variance, calibration: size-adjusted, draws: 1999}
  - {test: motif, fit: er, calibration: size-adjusted, draws: 1999}
  - {test: spectral, fit: er, calibration: size-adjusted, draws: 1999}
  - {test: sgnq, calibration: size-adjusted, draws: 1999}

figures:
  - kind: power
    x: gap
    colour: test
    panels: rho
    tests: [degree, degree-variance, "motif:chi2", spectral, sgnq]
