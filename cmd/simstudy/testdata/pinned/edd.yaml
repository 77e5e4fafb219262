replicates: 40
grid: {n: [40, 400]}
truth: {model: edd, degree: 0.5 + u, density: 4/n}
h0: {model: er, p: 4/n}
tests: [degree, degree-variance, sgnq]
