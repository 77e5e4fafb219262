name: format1
seed: 9007199254740993
replicates: 20
alpha: [0.05, 0.1]
grid: {n: 10, p: [0.03, 0.3]}
truth: {model: er, p: p}
h0: {model: er, p: 0.3}
tests: [degree, degree-variance, {test: motif, motifs: [edge, triangle]}]
