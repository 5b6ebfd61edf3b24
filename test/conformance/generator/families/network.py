"""The operations of neural networks."""

from draw import plump_shape, rng, shape, spoil, wrong
from family import Input, case, family


def window():
    """A kernel size, a stride and a padding."""
    return rng.randint(1, 3), rng.randint(1, 2), rng.randint(0, 1)


def functional(name, arguments, options, tail="", **inputs):
    """A call of `name`, whose twin is in torch.nn.functional."""
    ts_options = ", ".join(f"{key}: {value}" for key, value in options.items())
    py_options = ", ".join(f"{key}={value}" for key, value in options.items())
    ts = f"sw.{name}({arguments}, {{ {ts_options} }}){tail}"
    return case(ts, f"F.{name.replace('Pool', '_pool')}({arguments}, {py_options}){tail}", **inputs)


@family("nn")
def conv2d():
    kernel, stride, padding = window()
    dilation, groups = rng.choice([1, 1, 2]), rng.choice([1, 1, 2])
    images = [rng.randint(1, 2), 2 * groups, rng.randint(2, 6), rng.randint(3, 6)]
    options = {"stride": stride, "padding": padding, "dilation": dilation, "groups": groups}
    return functional("conv2d", "a, b", options, a=images, b=[2 * groups, 2 + wrong(), kernel, kernel])


@family("nn", "large")
def large_conv2d():
    kernel, stride, padding = rng.choice([(7, 2, 3), (3, 1, 1), (16, 16, 0), (11, 4, 2), (1, 2, 0)])
    channels = rng.choice([3, 64])
    images = [32, channels, rng.choice([224, 227, 1080]), rng.choice([224, 1920])]
    weight = [96, channels + wrong(), kernel, kernel]
    return functional("conv2d", "a, b", {"stride": stride, "padding": padding}, ".flatten(1)", a=images, b=weight)


@family("nn")
def pool2d():
    kernel, stride, padding = window()
    name = f"{rng.choice(['max', 'avg'])}Pool2d"
    images = [1, 2, rng.randint(2, 7), rng.randint(3, 7)]
    return functional(name, f"a, {kernel}", {"stride": stride, "padding": padding}, a=images)


@family("nn")
def layers():
    sizes = plump_shape(2, 3)
    rows, width = sizes[0], sizes[-1]
    return rng.choice(
        [
            case("sw.gelu(a)", "F.gelu(a)", a=sizes),
            functional("gelu", "a", {"approximate": "'tanh'"}, a=sizes),
            case("sw.silu(a)", "F.silu(a)", a=sizes),
            case(
                f"sw.layerNorm(a, [{width}], {{ weight: b, bias: c }})",
                f"F.layer_norm(a, [{width}], b, c)",
                a=sizes,
                b=spoil([width]),
                c=[width],
            ),
            case("sw.linear(a, b, c)", "F.linear(a, b, c)", a=sizes, b=[3, width + wrong()], c=[3]),
            case("sw.embedding(i, a)", "F.embedding(i, a)", i=Input(sizes, "int64", below=5), a=[5, 3]),
            case(
                "sw.crossEntropy(a, i)",
                "F.cross_entropy(a, i)",
                a=[rows, width],
                i=Input(spoil([rows]), "int64", below=width),
            ),
            case(
                "sw.scaledDotProductAttention(a, b, c, { isCausal: true })",
                "F.scaled_dot_product_attention(a, b, c, is_causal=True)",
                a=[2, 2, 3, width],
                b=[2, 2, 3, width + wrong()],
                c=[2, 2, 3, 4],
            ),
        ]
    )


@family("nn", count=20)
def conv1d():
    kernel, stride, padding = window()
    signal, weight = [rng.randint(1, 2), 2, rng.randint(2, 7)], [3, 2 + wrong(), kernel]
    options = {"bias": "c", "stride": stride, "padding": padding, "dilation": rng.choice([1, 1, 2])}
    return functional("conv1d", "a, b", options, a=signal, b=weight, c=spoil([3]))


@family("nn", count=20)
def losses():
    sizes = shape(0, 3)
    name, twin = rng.each(
        [("mseLoss", "mse_loss"), ("binaryCrossEntropyWithLogits", "binary_cross_entropy_with_logits")]
    )
    py = f"F.{twin}(a, same_shape(b, a).sigmoid())"
    return case(f"sw.{name}(a, b.sigmoid())", py, a=sizes, b=spoil(sizes))


@family("nn", count=12)
def masked_attention():
    queries, keys, width = plump_shape(3, 3)
    ts, py = "sw.scaledDotProductAttention(a, b, c, { mask: m })", "F.scaled_dot_product_attention(a, b, c, m)"
    mask = Input([queries, keys + wrong()], rng.each(["bool", "float32"]))
    return case(ts, py, a=[2, queries, width], b=[2, keys, width], c=[2, keys, 3], m=mask)
