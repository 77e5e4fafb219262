description: Level of the verdict on sparse and dense bipartite graphs, under each null
seed: 1
replicates: 600
graph: bipartite
columns: 50
grid:
  n: [30]
  d: [3, 15]
truth: {model: logistic, coef: [0], mean_degree: d}
tests: # each graph has a bootstrap of its own; 19 draws give a level of exactly 5%
  - {test: verdict, name: given, draws: 19}
  - {test: verdict, name: er, fit: er, draws: 19}
  - {test: verdict, name: logistic, fit: logistic, draws: 19}
  - {test: verdict, name: sbm, fit: sbm, blocks: 2, draws: 19}
  - {test: verdict, name: degrees, fit: degrees, draws: 19}
  - {test: verdict, name: dcsbm, fit: dcsbm, blocks: 2, draws: 19}
figures:
  - {kind: table, x: d, colour: test}
