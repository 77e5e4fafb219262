description: Normality of the degree test as independent edges become rare (Figure 4 of Ouadah, Robin and Latouche)
seed: 1
replicates: 1000
alpha: 0.05

grid:
  n: [100, 1000, 10000]
  a: [0, 0.4, 0.8, 1.2, 1.4, 1.6] # every probability shrinks by n^-a

# There is no h0, so it is the truth itself.
truth: {model: logistic, coef: [1, 1], density: 0.1, scale: n^-a}

tests: [degree]

figures:
  - {kind: qq, title: Normality of W as independent edges are scaled by n^-a, colour: n, panels: a}
