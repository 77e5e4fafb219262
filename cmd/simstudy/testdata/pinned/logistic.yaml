replicates: 40
grid: {n: 40, rho: [0.03, 0.3]}
truth: {model: logistic, coef: [1, 0.5], density: rho}
h0: {model: logistic, coef: [1], density: rho}
tests:
  - degree
  - {test: degree, name: plugin, fit: logistic}
  - {test: motif, motifs: [triangle, four-cycle], fit: logistic}
  - {test: verdict, fit: logistic, draws: 19}
  - {test: degree, name: pooled, fit: logistic, calibration: pooled, draws: 99}
