description: Level of the verdict under a degree-corrected block model, with strong and weak blocks in product form
seed: 1
replicates: 400
grid:
  n: [160]
  K: [2, 3]
  ratio: [3, 10]
  d: [6, 15]
truth: {model: dcsbm, blocks: K, within: ratio, between: 1, weights: pareto(3), mean_degree: d}
tests: # each graph has a bootstrap of its own; 19 draws give a level of exactly 5%
  - {test: verdict, name: given, fit: dcsbm, draws: 19}
  - {test: verdict, name: chosen, fit: dcsbm, blocks: 1..6, draws: 19}
figures:
  - {kind: table, x: d, colour: test, panels: [K, ratio]}
