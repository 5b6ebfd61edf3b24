"""PyTorch's side of the benchmark. It answers the same requests as ../serve.mjs."""

import json
import math
import resource
import sys
import time

import torch
import torch.nn.functional as F
from pytorch_models import MODELS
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
    "conv2d": lambda images, filters: F.conv2d(images, filters, padding=1),
    "depthwise": lambda images, filters: F.conv2d(images, filters, padding=1, groups=len(filters)),
    "layerNorm": lambda x, weight: F.layer_norm(x, weight.shape, weight),
    "gelu": F.gelu,
    "maskedAttention": lambda x, signs: F.scaled_dot_product_attention(x, x, x, attn_mask=signs > 0),
}


def make_input(shape, index):
    mixed = ((torch.arange(math.prod(shape)) + 1 + 7919 * index) * 0x9E3779B1 & 0xFFFFFFFF) >> 16
    return ((mixed * (mixed + 12345) & 0xFFFF) / 32768 - 1).reshape(shape)


def make_operation(request, inputs):
    if request["operation"] in OPERATIONS:
        return OPERATIONS[request["operation"]]
    if request.get("isModel"):
        torch.manual_seed(0)
        return MODELS[request["operation"]](request["settings"])
    shapes = enumerate(request["parameters"].items())
    weights = {name: make_input(shape, index) / math.sqrt([*shape, 1][1]) for index, (name, shape) in shapes}
    return NETWORKS[request["operation"]](weights, request["settings"], *inputs)


def mean_time(operation, inputs, milliseconds):
    count, batch, start = 0, 1, time.perf_counter()
    while (elapsed := (time.perf_counter() - start) * 1000) < milliseconds or count == 0:
        for _ in range(batch):
            operation(*inputs)
        count += batch
        batch = count // 4 + 1
    return elapsed / count


def settle():
    for _ in range(200):
        before = time.process_time()
        time.sleep(0.005)
        if time.process_time() - before < 0.0015:
            return


def measure(operation, inputs, milliseconds):
    mean_time(operation, inputs, milliseconds / 5)
    mean = mean_time(operation, inputs, milliseconds)
    settle()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return {"time": mean, "peakMegabytes": peak / 1000}


def prepare(request):
    inputs = [make_input(shape, index) for index, shape in enumerate(request["shapes"])]
    operation = make_operation(request, inputs)
    result = operation(*inputs).flatten()
    return (operation, inputs), {"length": len(result), "values": result[request["probes"]].tolist()}


torch.set_num_threads(json.loads(sys.argv[1])["threads"])
for line in sys.stdin:
    request = json.loads(line)
    if "probes" in request:
        prepared, reply = prepare(request)
    else:
        reply = measure(*prepared, request["milliseconds"])
    print(json.dumps(reply), flush=True)
