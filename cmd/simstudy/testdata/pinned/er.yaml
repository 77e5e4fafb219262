replicates: 40
grid: {n: 40, keep: [1, 0.7]}
truth: {model: er, p: 0.2, keep: keep}
h0: {model: er, p: 0.2}
tests:
  - degree
  - degree-variance
  - sgnq
  - {test: motif, motifs: [edge, triangle]}
  - {test: spectral, fit: er, calibration: asymptotic}
  - {test: spectral, name: lei, fit: er, draws: 19}
  - {test: subgraph-density, motifs: [triangle], parts: true}
  - {test: degree, name: bootstrap, fit: er, calibration: monte-carlo, draws: 19}
  - {test: degree, name: pooled, fit: er, calibration: pooled, draws: 99}
  - {test: degree, name: pooled-given, calibration: pooled, draws: 99}
  - {test: degree, name: adjusted, tail: both, calibration: size-adjusted, draws: 99}
  - {test: verdict, fit: er, draws: 19}
  - {test: verdict, name: verdict-given, draws: 19}
  - {test: verdict, name: verdict-pooled, fit: er, calibration: pooled, draws: 99}
