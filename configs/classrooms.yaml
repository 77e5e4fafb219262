description: How many classrooms of 25 show triadic closure, when some ties go unreported
seed: 1
replicates: 400
grid:
  n: [25]
  seen: [1, 2/3]
  m: [1, 5, 10, 20] # try: simstudy solve classrooms --for m
networks: m
observe: {edges: seen}
truth: {model: er, mean_degree: 3.5, closure: 0.06}
h0: {model: er, mean_degree: 4}
tests:
  - {test: motif, motifs: [triangle], tail: upper, fit: er, calibration: monte-carlo, draws: 99}
figures:
  - {kind: power, x: m, colour: seen, tests: ["motif:triangle"], labels: {m: Classrooms, seen: Share of ties seen}}
