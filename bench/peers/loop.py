"""A study of the largest degree as a plain loop: loop.py N P. It prints its time as JSON."""

import json
import sys
import time

import numpy as np

n, p, replicates = int(sys.argv[1]), float(sys.argv[2]), 200
rng, start = np.random.default_rng(1), time.process_time()
for _ in range(replicates):
    upper = np.triu(rng.random((n, n)) < p, 1)
    (upper.sum(axis=0) + upper.sum(axis=1)).max()
print(json.dumps({"peer": "numpy", "cpu_s": (time.process_time() - start) / replicates}))
