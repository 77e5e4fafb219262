description: Level of the verdict against a block model with a range of numbers of blocks
seed: 1
replicates: 1000

grid:
  n: [100]
  rho: [0.05, 0.1, 0.2] # mean edge probability; ICL finds the two blocks only in the denser graphs

truth: {model: sbm, proportions: [0.5, 0.5], probs: [[4, 1], [1, 4]], density: rho} # also h0, so power is the level

tests: # each graph has a bootstrap of its own, as in simstudy test; 99 draws give a level of exactly 5%
  - {test: verdict, fit: vem, blocks: 1..3, draws: 99}
  - {test: motif, fit: vem, blocks: 1..3}

figures:
  - {kind: power, name: level, x: rho, colour: test, tests: [verdict, "motif:chi2"]}
  - {kind: table, name: level-table, x: rho, colour: test, tests: [verdict, "motif:chi2"]}
