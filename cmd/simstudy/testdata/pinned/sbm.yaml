replicates: 20
grid: {n: 40}
truth: {model: sbm, proportions: [0.4, 0.6], probs: [[0.5, 0.1], [0.1, 0.3]]}
tests:
  - degree
  - {test: motif, name: oracle, motifs: [triangle]}
  - {test: motif, name: oracle-bootstrap, motifs: [triangle], calibration: monte-carlo, draws: 19}
  - {test: degree, name: mle, fit: mle, calibration: monte-carlo, draws: 19}
  - {test: degree, name: spectral, fit: spectral}
  - {test: degree, name: vem, fit: vem, blocks: 1..3, calibration: monte-carlo, draws: 19}
  - {test: degree, name: refined, fit: motif}
  - {test: verdict, fit: vem, draws: 19}
  - {test: verdict, name: range, fit: vem, blocks: 1..3, draws: 19}
  - {test: verdict, name: given, draws: 19}
  - {test: subgraph-density, motifs: [edge], parts: true}
