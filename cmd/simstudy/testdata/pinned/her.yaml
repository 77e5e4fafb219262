replicates: 40
grid: {n: 6}
truth: {model: her, p: p.csv, scale: 0.9}
h0: {model: her, p: p.csv}
tests:
  - degree
  - {test: motif, motifs: [triangle]}
  - {test: verdict, draws: 19}
