description: Normality of the degree test as fewer pairs can be linked at all (section 4 of Ouadah, Robin and Latouche)
seed: 1
replicates: 1000
alpha: 0.05

grid:
  n: [100, 1000, 10000]
  b: [0, 0.4, 0.8, 1.2, 1.4, 1.6] # a share n^-b of the pairs keep their probability

# There is no h0, so it is the truth itself.
truth: {model: logistic, coef: [1, 1], density: 0.1, keep: n^-b}

tests: [degree]

figures:
  - {kind: qq, title: Normality of W when only a share n^-b of the pairs can be joined, colour: n, panels: b}
