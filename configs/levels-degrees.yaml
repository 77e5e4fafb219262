description: Level of the verdict under the nulls degrees and sociality, with equal and unequal degrees
seed: 1
replicates: 1000
grid:
  n: [80]
  spread: [0, 0.5] # of the nodes' effects
  d: [3, 10]
truth: {model: graphon, phi: "logistic(logit(d / n) + 4 * spread * (u + v - 1))"}
tests: # each graph has a bootstrap of its own; 39 draws give a level of exactly 5%
  - {test: verdict, name: degrees, fit: degrees, draws: 39}
  - {test: verdict, name: sociality, fit: sociality, draws: 39}
figures:
  - {kind: table, x: d, colour: test, panels: spread}
