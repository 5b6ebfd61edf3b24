"""Network operations and optimizer steps, up to the sizes at which kernels cut their work into pieces."""

from dataclasses import replace

from family import Input, listed, literal, translated


def x(*sizes, wave="signed"):
    return Input(list(sizes), wave=wave)


def fixed(*sizes, wave="positive"):
    return Input(list(sizes), wave=wave, constant=True)


def ids(*sizes, below):
    return Input(list(sizes), wave="indices", below=below)


def calls():
    for shape in [(3,), (2, 3), (2, 2, 3), (0, 3), (9, 20, 3)]:
        yield "linear", x(*shape), x(5, 3), x(5)
    yield "linear", x(2, 0), x(5, 0), x(5)
    yield "linear", x(33, 300), x(70, 300)
    yield "embedding", ids(2, 6, below=4), x(4, 3)
    yield "embedding", ids(2, 6, below=4), x(4, 3), {"paddingIdx": -1}
    for values in [x(), x(7), x(9, 31), x(9, 31, wave="huge")]:
        yield "gelu", values
        yield "gelu", values, {"approximate": "tanh"}
        yield "silu", values
    for probability in [0, 0.3, 1]:
        yield "dropout", x(5, 7), probability

    yield "layerNorm", x(2, 5), [5]
    yield "layerNorm", x(5), [5], {"weight": x(5), "eps": 0.1}
    yield "layerNorm", x(2, 3, 4), [3, 4], {"weight": x(3, 4), "bias": x(3, 4)}
    yield "layerNorm", x(3, 7, 301), [301], {"weight": x(301), "bias": x(301)}
    for shape in [(4, 3), (2, 3, 2, 2), (5, 3, 9, 9)]:
        yield "batchNorm", x(*shape), fixed(3), fixed(3), {"weight": x(3), "bias": x(3)}
        yield "batchNorm", x(*shape), fixed(3), fixed(3), {"training": True, "momentum": 0.3, "weight": x(3), "bias": x(3)}
    yield "batchNorm", x(4, 3, 2), None, None, {"training": True, "eps": 0.1}

    yield "conv1d", x(2, 9), x(3, 2, 3), {"bias": x(3), "stride": 2, "padding": 2, "dilation": 2}
    yield "conv1d", x(2, 4, 7), x(2, 2, 4), {"padding": "same", "groups": 2}
    yield "conv1d", x(2, 8, 9000), x(3, 8, 9), {"padding": 3}
    yield "conv2d", x(2, 5, 4), x(3, 2, 2, 3), {"bias": x(3), "stride": [2, 1], "padding": [0, 2], "dilation": [1, 2]}
    yield "conv2d", x(2, 2, 4, 5), x(4, 1, 2, 4), {"padding": "same", "groups": 2}
    yield "conv2d", x(2, 3, 3, 3), x(2, 3, 1, 1), {"padding": "valid"}
    yield "conv2d", x(0, 2, 4, 4), x(3, 2, 3, 3), {"bias": x(3)}
    yield "conv2d", x(2, 16, 21, 19), x(16, 1, 3, 3), {"groups": 16, "stride": 2, "padding": 1}
    # Beyond one piece: of several images, of some rows, and of rows that are already a matrix.
    yield "conv2d", x(70, 16, 8, 8), x(5, 16, 3, 3), {"bias": x(5), "padding": 1}
    yield "conv2d", x(2, 32, 101, 50), x(6, 16, 3, 3), {"bias": x(6), "groups": 2, "stride": [2, 1], "padding": 1}
    yield "conv2d", x(1, 150, 71, 50), x(1, 150, 1, 1)

    for values in [x(2, 5, 6), x(2, 5, 6, wave="coarse"), x(2, 3, 17, 12), x(2, 3, 17, 12, wave="coarse")]:
        yield "maxPool2d", values, 2
        yield "maxPool2d", values, [3, 2], {"stride": [2, 1], "padding": 1, "dilation": [1, 2], "ceilMode": True}
    yield "avgPool2d", x(2, 1, 5, 6), [2, 3]
    for counted in [True, False]:
        yield "avgPool2d", x(2, 6, 5), 3, {"stride": 2, "padding": 1, "ceilMode": True, "countIncludePad": counted}
    yield "avgPool2d", x(2, 6, 5), 2, {"stride": 1, "divisorOverride": 3}

    attention = "scaledDotProductAttention"
    yield attention, x(2, 1, 3, 4), x(2, 5, 4), x(5, 2), {"scale": 0.7}
    yield attention, x(2, 3, 4), x(2, 5, 4), x(2, 5, 2), {"mask": x(3, 5)}
    yield attention, x(2, 9, 2), x(2, 2, 2), x(2, 2, 2), {"mask": x(9, 1, wave="mask")}
    yield attention, x(2, 4, 3), x(2, 4, 3), x(2, 4, 2), {"dropoutP": 0.4, "isCausal": True}
    for queries, keys in [(3, 5), (5, 3), (300, 300), (270, 150), (130, 290)]:
        yield attention, x(2, queries, 3), x(2, keys, 3), x(2, keys, 2), {"isCausal": True}
    yield attention, x(2, 260, 4), x(2, 50, 4), x(2, 50, 4), {"mask": x(260, 50)}
    yield attention, x(2, 260, 4), x(2, 50, 4), x(2, 50, 4), {"mask": x(2, 1, 50, wave="mask")}

    binary = "binaryCrossEntropyWithLogits"
    for reduction in ["mean", "sum", "none"]:
        options = {"reduction": reduction}
        yield "mseLoss", x(3, 2), x(3, 2), options
        yield binary, x(3, 2), x(3, 2, wave="positive"), {**options, "weight": fixed(3, 1), "posWeight": fixed(2)}
        yield "crossEntropy", x(9, 3), ids(9, below=3), {**options, "ignoreIndex": 1}
        extras = {**options, "weight": fixed(3), "labelSmoothing": 0.2}
        yield "crossEntropy", x(4, 3, 2), ids(4, 2, below=3), {**extras, "ignoreIndex": 0}
        yield "crossEntropy", x(4, 3, 2), x(4, 3, 2, wave="positive"), extras
    yield binary, x(20, wave="coarse"), fixed(20)
    yield binary, x(20, wave="huge"), fixed(20)
    yield "crossEntropy", x(4), ids(below=4)
    yield "crossEntropy", x(4), fixed(4)
    yield "crossEntropy", x(5, 3), ids(5, below=1), {"ignoreIndex": 0, "reduction": "sum"}
    yield "crossEntropy", x(40, 333, wave="huge"), ids(40, below=333), {"labelSmoothing": 0.1}


def as_case(name, *arguments):
    """Tensors are named in the order that they are met."""
    inputs = {}

    def write(value):
        if isinstance(value, dict):
            return "{ " + ", ".join(f"{key}: {write(option)}" for key, option in value.items()) + " }"
        if not isinstance(value, Input):
            return "undefined" if value is None else literal(value)
        letter = "abcdef"[len(inputs)]
        inputs[letter] = value
        return letter

    written = translated(f"sw.{name}({', '.join(map(write, arguments))})", **inputs)
    return replace(written, py=written.py.replace("torch.", "F.").replace("mask=", "attn_mask="), seed=0)


for operation in dict.fromkeys(name for name, *_ in calls()):
    listed("network", "digest", operation)(lambda name=operation: (as_case(*c) for c in calls() if c[0] == name))


@listed("network", "digest")
def optimizers():
    for size in [7, 5001]:
        for name, options in [
            ("SGD", {"weightDecay": 0.1}),
            ("SGD", {"momentum": 0.9, "dampening": 0.3, "maximize": True}),
            ("SGD", {"momentum": 0.9, "nesterov": True, "weightDecay": 0.1}),
            ("Adam", {"weightDecay": 0.1, "maximize": True}),
            ("Adam", {"betas": [0.8, 0.5], "eps": 0.01, "amsgrad": True}),
            ("AdamW", {"weightDecay": 0.1}),
        ]:
            ts = f"stepped(optim.{name}, a, [b, c, d, e, f], {literal({'lr': 0.1} | options)})"
            written = translated(ts, **{letter: fixed(size, wave="plain") for letter in "abcdef"})
            yield replace(written, py=written.py.replace("Adam_w", "AdamW"))
