replicates: 40
grid: {n: 30}
truth: {model: logistic, coef: [1, 0.5], density: 0.2, traits: redrawn}
h0: {model: logistic, coef: [1], density: 0.2, traits: redrawn}
tests:
  - degree
  - {test: motif, motifs: [triangle], calibration: monte-carlo, draws: 19}
  - {test: degree, name: plugin, fit: logistic, calibration: monte-carlo, draws: 19}
  - {test: verdict, fit: logistic, calibration: size-adjusted, draws: 99}
