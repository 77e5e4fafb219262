description: Power of the tests on directed graphs with reciprocity, against a covariate that the null leaves out
seed: 1
replicates: 1000
graph: directed
grid:
  n: [50, 150]
  beta: {from: 0, to: 1.2, step: 0.2}
truth: {model: logistic, coef: [-beta], mean_degree: 6, reciprocity: 0.3}
h0: {model: er, mean_degree: 6, reciprocity: 0.3}
tests:
  - degree
  - {test: motif, motifs: [transitive, cyclic]}
  - {test: score, term: x1}
figures:
  - {kind: power, x: beta, colour: test, panels: n}
