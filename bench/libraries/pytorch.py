"""PyTorch's side of the benchmark. It answers the same requests as ../serve.mjs."""

import json
import math
import sys
import time

import torch
from pytorch_networks import NETWORKS

OPERATIONS = {
    "matmul": torch.matmul,
    "bmmTransposed": lambda left, right: torch.bmm(left, right.mT),
    "add": torch.add,
    "exp": torch.exp,
    "sum": torch.sum,
    "sumAxis0": lambda x: x.sum(0),
    "sumAxis1": lambda x: x.sum(1),
    "softmax": lambda x: x.softmax(1),
    "transposeCopy": lambda x: x.T.contiguous(),
    "conv2d": lambda images, filters: torch.nn.functional.conv2d(images, filters, padding=1),
}


def make_input(shape, index):
    mixed = ((torch.arange(math.prod(shape)) + 1 + 7919 * index) * 0x9E3779B1 & 0xFFFFFFFF) >> 16
    return ((mixed * (mixed + 12345) & 0xFFFF) / 32768 - 1).reshape(shape)


def make_operation(request, inputs):
    if request["operation"] in OPERATIONS:
        return OPERATIONS[request["operation"]]
    shapes = enumerate(request["parameters"].items())
    weights = {name: make_input(shape, index) / math.sqrt([*shape, 1][1]) for index, (name, shape) in shapes}
    return NETWORKS[request["operation"]](weights, request["settings"], *inputs)


def measure(operation, inputs, milliseconds):
    count, batch, start = 0, 1, time.perf_counter()
    while (elapsed := (time.perf_counter() - start) * 1000) < milliseconds:
        for _ in range(batch):
            operation(*inputs)
        count += batch
        batch = count // 4 + 1
    return elapsed / count


options = json.loads(sys.argv[1])
if "threads" in options:
    torch.set_num_threads(options["threads"])
prepared = {}
for line in sys.stdin:
    request = json.loads(line)
    if "probes" in request:
        inputs = [make_input(shape, index) for index, shape in enumerate(request["shapes"])]
        operation = make_operation(request, inputs)
        prepared[request["label"]] = operation, inputs
        result = operation(*inputs).flatten()
        reply = {"length": len(result), "values": result[request["probes"]].tolist()}
    else:
        reply = measure(*prepared[request["label"]], request["milliseconds"])
    print(json.dumps(reply), flush=True)
