description: Level of the verdict on sparse and dense directed graphs with reciprocity, under each null
seed: 1
replicates: 600
graph: directed
grid:
  n: [40]
  d: [3, 12]
truth: {model: logistic, coef: [0], mean_degree: d, reciprocity: 0.3}
tests: # each graph has a bootstrap of its own; 19 draws give a level of exactly 5%
  - {test: verdict, name: given, draws: 19}
  - {test: verdict, name: er, fit: er, reciprocity: true, draws: 19}
  - {test: verdict, name: logistic, fit: logistic, reciprocity: true, draws: 19}
  - {test: verdict, name: sbm, fit: sbm, blocks: 2, reciprocity: true, draws: 19}
  - {test: verdict, name: degrees, fit: degrees, reciprocity: true, draws: 19}
  - {test: verdict, name: dcsbm, fit: dcsbm, blocks: 2, reciprocity: true, draws: 19}
figures:
  - {kind: table, x: d, colour: test}
