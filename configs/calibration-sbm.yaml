description: Level of the verdict against a fitted block model, beside that of the asymptotic motif test
seed: 1
replicates: 600

grid:
  n: [200]
  a: [0, 0.3, 0.6] # from dense to sparse

truth: # two cores, each with its periphery; also h0, so power is the level
  model: sbm
  proportions: [0.25, 0.25, 0.25, 0.25]
  probs:
    - [0.8, 0.5, 0.1, 0.1]
    - [0.5, 0.1, 0.1, 0.1]
    - [0.1, 0.1, 0.8, 0.5]
    - [0.1, 0.1, 0.5, 0.1]
  scale: n^-a

tests: # each graph has a bootstrap of its own, as in simstudy test; 99 draws give a level of exactly 5%
  - {test: verdict, fit: vem, blocks: 4, draws: 99}
  - {test: verdict, name: verdict-labels, fit: mle, draws: 99} # labels given
  - {test: motif, fit: vem, blocks: 4}

figures:
  - {kind: power, name: level, x: a, colour: test, tests: [verdict, verdict-labels, "motif:chi2"]}
  - {kind: table, name: level-table, x: a, colour: test, tests: [verdict, verdict-labels, "motif:chi2"]}
