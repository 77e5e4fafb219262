description: Power of the degree test against a missing covariate (Figure 2 of Ouadah, Robin and Latouche)
seed: 1
replicates: 1000
alpha: 0.05

grid:
  n: [32, 100, 316, 1000]
  rho: [10^-2.5, 10^-2, 10^-1.5, 10^-1] # mean edge probability
  beta: {from: 0, to: 2, step: 0.2} # effect of the covariate that h0 lacks

truth: {model: logistic, coef: [1, 1, beta], density: rho}
h0: {model: logistic, coef: [1, 1], density: rho}

tests:
  - degree
  - {test: degree, fit: logistic, name: degree-plugin}

figures:
  - {kind: power, title: Power against a missing covariate of effect β, x: beta, colour: n, panels: rho}
