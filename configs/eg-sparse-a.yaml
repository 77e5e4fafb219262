description: Normality of the degree test as a block model becomes sparse (Figure 5 of Ouadah, Robin and Latouche)
seed: 1
replicates: 1000
alpha: 0.05

grid:
  n: [100, 1000, 10000]
  a: [0, 0.4, 0.8, 1.2, 1.4, 1.6] # every probability shrinks by n^-a

# There is no h0, so it is the truth itself.
truth:
  model: sbm
  proportions: [0.5, 0.5]
  probs: [[0.16, 0.2], [0.2, 0.25]]
  density: 0.1
  scale: n^-a

tests: [degree]

figures:
  - {kind: qq, title: Normality of W as a block model is scaled by n^-a, colour: n, panels: a}
