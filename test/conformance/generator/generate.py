"""Writes the conformance cases, with answers from PyTorch (and NumPy or einops where a family says so).

    python test/conformance/generator/generate.py [--seed 1] [--out test/conformance/cases]

A case pairs a shapewise expression with the same expression in Python. Arguments are listed, or drawn at random with
some wrong on purpose, and whatever the Python side refuses is recorded as an error.
Needs torch, numpy, einops and mpmath.
"""

import argparse
import importlib
import json
import pkgutil
import warnings
from collections import defaultdict
from pathlib import Path

import torch

from answers import answer
from draw import rng
from family import FAMILIES

HERE = Path(__file__).parent
ATTEMPTS_PER_CASE = 4


def drawn(family):
    seen = set()
    for rng.turn in range(family.count * ATTEMPTS_PER_CASE):
        case = family.draw()
        if len(seen) == family.count or repr(case) in seen:
            continue
        seen.add(repr(case))
        yield case


def cases_of(family, seed):
    """Each family has a stream of its own, so that changing one leaves the others' cases as they were."""
    rng.seed(f"{seed}/{family.name}")
    torch.manual_seed(seed)
    for number, case in enumerate(family.draw() if family.count is None else drawn(family), 1):
        heading = {"id": f"{family.name}/{number}", "group": family.group, "kind": family.kind}
        yield heading | {"ts": case.ts, "py": case.py} | answer(family, case)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=HERE.parent / "cases")
    options = parser.parse_args()

    warnings.filterwarnings("ignore")
    for module in pkgutil.iter_modules([str(HERE / "families")]):
        importlib.import_module(f"families.{module.name}")

    lines = defaultdict(list)
    for family in FAMILIES:
        for case in cases_of(family, options.seed):
            lines[family.group].append(json.dumps(case, separators=(",", ":")) + "\n")
    options.out.mkdir(parents=True, exist_ok=True)
    for group, text in lines.items():
        (options.out / f"{group}.jsonl").write_text("".join(text))
        print(f"{group}: {len(text)} cases")


if __name__ == "__main__":
    main()
