description: Level of the verdict against a fitted logistic model, beside that of the asymptotic degree test
seed: 1
replicates: 2000

grid:
  n: [32, 100]
  rho: [0.01, 0.1] # mean edge probability

truth: {model: logistic, coef: [1, 1], density: rho} # also h0, so power is the level

tests: # each graph has a bootstrap of its own, as in simstudy test; 99 draws give a level of exactly 5%
  - {test: verdict, fit: logistic, draws: 99}
  - {test: degree, fit: logistic}

figures:
  - {kind: power, name: level, x: rho, colour: test, panels: n}
  - {kind: table, name: level-table, x: rho, colour: test, panels: n}
