description: Power of the degree test against unequal degrees within blocks (Figure 3 of Ouadah, Robin and Latouche)
seed: 1
replicates: 1000
alpha: 0.05

grid:
  n: [32, 100, 316, 1000]
  rho: [10^-2.5, 10^-2, 10^-1.5, 10^-1] # mean edge probability
  beta: {from: 1, to: 2, step: 0.1} # imbalance of the degrees; at 1, h0 is true

truth:
  model: sbm
  proportions: [0.5, 0.5]
  probs: [[0.16, 0.2], [0.2, 0.25]]
  degree: beta * u^(beta - 1)
  density: rho
h0:
  model: sbm
  proportions: [0.5, 0.5]
  probs: [[0.16, 0.2], [0.2, 0.25]]
  density: rho

tests: [degree]

figures:
  - {kind: power, title: Power against a degree imbalance β in a block model, x: beta, colour: n, panels: rho}
