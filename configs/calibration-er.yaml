description: Level of the verdict against Erdős–Rényi, beside that of tests by their limit laws
seed: 1
replicates: 2000

grid:
  n: [32, 100]
  p: [0.01, 0.03, 0.1]

truth: {model: er, p: p} # also h0, so power is the level

tests: # each graph has a bootstrap of its own, as in simstudy test; 99 draws give a level of exactly 5%
  - {test: verdict, fit: er, draws: 99}
  - {test: verdict, name: verdict-known, draws: 99} # p given, not fitted
  - degree-variance
  - {test: spectral, fit: er, calibration: asymptotic}
  - {test: spectral, name: spectral-lei, fit: er}

figures:
  - {kind: power, name: level, x: p, colour: test, panels: n}
  - {kind: table, name: level-table, x: p, colour: test, panels: n}
