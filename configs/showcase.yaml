description: "A simulation section: the size of five tests of Erdős–Rényi, and their power against five alternatives"
seed: 1
replicates: 1000
grid:
  n: [200]
  kind: [blocks, hubs, mixed membership, latent space, closure]
  effect: {from: 0, to: 1, step: 0.2} # 0 is Erdős–Rényi
truth:
  by: kind
  cases:
    blocks: {model: sbm, blocks: 2, within: 1 + 3 * effect, between: 1, mean_degree: 8}
    hubs: {model: dcsbm, weights: lognormal(0.3 * effect), mean_degree: 8}
    mixed membership: {model: mmsbm, blocks: 3, within: 1 + 12 * effect, between: 1, mixing: 0.15, mean_degree: 8}
    latent space: {model: latent, positions: torus, kernel: exp(-7 * effect * d), mean_degree: 8}
    closure: {model: er, mean_degree: 8 / (1 + 0.045 * effect), closure: 0.006 * effect}
h0: {model: er, mean_degree: 8}
tests: # each has the density fitted, and critical values from a bootstrap that the cell shares
  - {test: degree, fit: er, calibration: pooled, draws: 1999}
  - {test: motif, motifs: [triangle, four-cycle], fit: er, calibration: pooled, draws: 1999}
  - {test: spectral, fit: er, calibration: pooled, draws: 1999}
  - {test: verdict, fit: er, calibration: pooled, draws: 1999}
figures:
  - kind: power
    x: effect
    colour: test
    panels: kind
    tests: &shown [degree, "motif:triangle", "motif:four-cycle", spectral, verdict]
    labels: &words {effect: Strength of the departure, "motif:triangle": triangles, "motif:four-cycle": four-cycles, verdict: all together}
  - {kind: table, name: size, title: Size, y: size, x: test, where: {kind: blocks, effect: 0}, tests: *shown, labels: *words}
  - {kind: roc, panels: kind, where: {effect: 0.6}, tests: *shown, labels: *words}
