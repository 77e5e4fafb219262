description: Level of the verdict against a fitted logistic model, beside that of the asymptotic degree test
seed: 1
replicates: 4000

grid:
  n: [32, 100]
  rho: [0.01, 0.1] # mean edge probability

truth: {model: logistic, coef: [1, 1], density: rho} # also h0, so power is the level

tests:
  - {test: verdict, fit: logistic, calibration: pooled, draws: 3999}
  - {test: degree, fit: logistic}

figures:
  - {kind: power, name: level, x: rho, colour: test, panels: n}
  - {kind: table, name: level-table, x: rho, colour: test, panels: n}
