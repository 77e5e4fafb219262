description: Two measures of hubs, written in R, against a Markov graph drawn by ergm
replicates: 100
grid: {n: 20, stars: [0, 0.04]}
truth: {model: script, file: markov.R, args: {edges: -2, triangle: 0.1, twostar: stars}}
h0: {model: er, p: 0.15}
tests:
  - {test: script, file: hubs.R, fit: er, draws: 99}
  - {test: degree, fit: er, calibration: monte-carlo, draws: 99}
