description: The motif test's p-values with known, estimated and clustered blocks, from dense to sparse (Röllin's slides)
seed: 1
replicates: 1000

grid:
  n: [200, 400, 800]
  a: [0, 0.3, 0.6] # dense, intermediate, sparse

truth:
  model: sbm
  proportions: [0.25, 0.25, 0.25, 0.25]
  probs: # a core and its periphery, twice
    - [0.8, 0.5, 0.1, 0.1]
    - [0.5, 0.1, 0.1, 0.1]
    - [0.1, 0.1, 0.8, 0.5]
    - [0.1, 0.1, 0.5, 0.1]
  scale: n^-a

tests:
  - {test: motif, name: known} # at each graph's own labels
  - {test: motif, name: mle, fit: mle}
  - {test: motif, name: spectral, fit: spectral}

figures:
  - kind: table
    name: p-values
    title: Distance of the χ² test's p-values from uniform
    y: p_l1
    x: n
    colour: test
    panels: a
    tests: ["known:chi2", "mle:chi2", "spectral:chi2"]
  - kind: table
    name: accuracy
    title: Share of labels that spectral clustering recovers
    y: accuracy
    x: n
    colour: a
    tests: ["spectral:chi2"]
  - kind: table
    name: bias
    title: Mean of z with known labels and estimated probabilities
    y: z_mean
    x: n
    colour: test
    panels: a
    tests: [mle]
