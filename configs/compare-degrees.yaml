description: Size-adjusted power of five tests against unequal degrees without communities
seed: 1
replicates: 1000

grid:
  n: [200]
  rho: [0.03, 0.1] # mean edge probability
  spread: {from: 0, to: 0.8, step: 0.1} # expected degrees run from 1 − spread to 1 + spread times their mean

truth: {model: edd, degree: 1 + spread * (2 * u - 1), density: rho}
h0: {model: er, p: rho}

tests: # critical values come from h0, so that every test rejects 5% of true nulls
  - {test: degree, calibration: size-adjusted, draws: 1999}
  - {test: degree-variance, calibration: size-adjusted, draws: 1999}
  - {test: motif, fit: er, calibration: size-adjusted, draws: 1999}
  - {test: spectral, fit: er, calibration: size-adjusted, draws: 1999}
  - {test: sgnq, calibration: size-adjusted, draws: 1999}

figures:
  - kind: power
    x: spread
    colour: test
    panels: rho
    tests: [degree, degree-variance, "motif:chi2", spectral, sgnq]
