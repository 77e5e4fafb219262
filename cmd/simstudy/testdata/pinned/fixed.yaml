replicates: {mcse: 0.05, max: 400}
grid: {n: 40}
truth: {model: sbm, labels: fixed, probs: [[0.3, 0.1], [0.1, 0.3]], degree: 0.5 + u}
h0: {model: sbm, labels: fixed, probs: [[0.3, 0.1], [0.1, 0.3]]}
tests:
  - degree
  - {test: degree, name: mle, fit: mle, calibration: size-adjusted, draws: 99}
