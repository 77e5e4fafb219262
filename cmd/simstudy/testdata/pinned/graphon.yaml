replicates: 40
grid: {n: [40, 400]}
truth: {model: graphon, phi: "exp(-abs(u - v))", density: 6/n}
h0: {model: edd, degree: 1 + u / 5, density: 6/n}
tests: [degree, {test: motif, motifs: [triangle]}]
