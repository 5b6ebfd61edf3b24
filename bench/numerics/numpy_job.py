"""Does one job in NumPy on the float64 inputs that come on stdin, and prints its best time and its digest."""

import json
import sys
import time

import numpy as np

JOBS = {
    "solve": np.linalg.solve,
    "cholesky": np.linalg.cholesky,
    "qr": lambda matrix: np.linalg.qr(matrix).R,
    "eigh": lambda matrix: np.linalg.eigh(matrix).eigenvalues,
    "svd": lambda matrix: np.linalg.svd(matrix).S,
    "fft": lambda signal: np.fft.fft(signal).real,
}

request = json.loads(sys.argv[1])
inputs = [np.frombuffer(sys.stdin.buffer.read(8 * np.prod(shape))).reshape(shape) for shape in request["shapes"]]
if request["job"] == "fft":
    inputs = [inputs[0] + 1j * inputs[1]]
best, start = float("inf"), time.perf_counter()
while time.perf_counter() - start < request["milliseconds"] / 1000:
    before = time.perf_counter()
    result = JOBS[request["job"]](*inputs)
    best = min(best, time.perf_counter() - before)
print(json.dumps({"time": 1000 * best, "digest": np.abs(result).sum(), "version": np.__version__}))
