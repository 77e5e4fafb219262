description: Level of the verdict against Erdős–Rényi, beside that of two asymptotic tests
seed: 1
replicates: 4000

grid:
  n: [32, 100]
  p: [0.01, 0.03, 0.1]

truth: {model: er, p: p} # also h0, so power is the level

tests:
  - {test: verdict, fit: er, calibration: pooled, draws: 9999}
  - {test: verdict, name: verdict-known, calibration: pooled, draws: 9999} # p given, not fitted
  - degree-variance
  - {test: spectral, fit: er}

figures:
  - {kind: power, name: level, x: p, colour: test, panels: n}
  - {kind: table, name: level-table, x: p, colour: test, panels: n}
