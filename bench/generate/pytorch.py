"""The model of `transformers` in a bare loop, with its cache. It answers run.mjs, a line of JSON each way."""

import json
import sys
import time
import warnings

import torch
import transformers

warnings.simplefilter("ignore")
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
settings = json.loads(sys.argv[1])
torch.set_num_threads(settings["threads"])
model = transformers.AutoModelForCausalLM.from_pretrained(settings["folder"], dtype=getattr(torch, settings["dtype"])).eval()


@torch.inference_mode()
def measure(prompt, steps):
    ids, cache, tokens, times = torch.tensor([prompt]), None, [], [time.perf_counter()]
    for _ in range(steps + 1):
        output = model(ids, past_key_values=cache, use_cache=True, logits_to_keep=1)
        ids, cache = output.logits.argmax(-1), output.past_key_values
        tokens.append(ids.item())
        times.append(time.perf_counter())
    return dict(
        promptRate=len(prompt) / (times[1] - times[0]),
        rate=steps / (times[-1] - times[1]),
        tokens=tokens,
        version=f"{torch.__version__} with transformers {transformers.__version__}",
    )


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps(measure(request["prompt"], request["steps"])), flush=True)
