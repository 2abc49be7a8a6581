"""Compiles whole training steps for an H100 with no device, and compares them with the same steps in JAX.

    python -m tests.kernels.steps [--shallow] [resnet50 bert decoder attention]

It needs `.ci/install-cuda-compiler`. The exit status is 1 if a step misses a requirement.
"""

import argparse
import sys

import jax
import numpy as np
import paddle
import paddle.nn.functional as F

from paddle_jax import engine
from paddle_jax._core.ir.value import ArrayType, Value
from paddle_jax._core.tensor import wrap
from tests.kernels import absent, h100, steps_in_jax, steps_in_paddle

GIB = 1 << 30
MOST_MEMORY, MOST_FOR_ATTENTION = 1.15, 2 * GIB
# Scalars such as the learning rate and the dropout keys come from the host with each batch.
MOST_SCALAR_BYTES = 1 << 14
# The full depth, and the shape and dtype of each array of a batch.
STEPS = {
    "resnet50": (6, [((128, 3, 224, 224), "float32"), ((128,), "int64")]),
    "bert": (12, [((32, 128), "int64"), ((32,), "int64")]),
    "decoder": (20, [((4, 4097), "int64")]),
}
# The dtype and the options, for causal attention on `[4, 4096, 32, 128]`.
ATTENTIONS = {"fused": ("bfloat16", {}), "with dropout": ("bfloat16", {"dropout_p": 0.1})}


def _steady(card, step):
    """What the card is asked to do for a step that has come round before."""
    for mode in ("auto", "auto", "auto", "compiled"):
        with engine.using_mode(mode):
            card.counts.clear()
            card.programs.clear()
            kept = step()
            engine.synchronize()
            del kept
    return {
        "programs": len(card.programs) + card.counts["cold_runs"],
        **card.counts,
        **absent.costs(card.programs[-1]),
    }


def training(card, name, shallow):
    """A line about one step, and what is wrong with it."""
    depth, kinds = STEPS[name]
    net, optimizer, loss_of = getattr(steps_in_paddle, name)(1 if shallow else depth)
    batch = [np.ones(*each) for each in kinds]

    def step():
        with paddle.amp.auto_cast(dtype="bfloat16"):
            loss = loss_of(*map(paddle.to_tensor, batch))
        loss.backward()
        optimizer.step()
        optimizer.clear_grad()
        return loss

    ours = _steady(card, step)
    shapes = {key: each.shape for key, each in net.named_parameters() if each.trainable}
    sharding = jax.sharding.make_single_device_sharding(card.device)
    by_hand = absent.costs(steps_in_jax.lowered(name, shapes, batch, sharding))
    ratio, size = ours["peak_bytes"] / by_hand["peak_bytes"], sum(map(np.prod, shapes.values()))
    required = {
        "one program": ours["programs"] == 1,
        "donated state": min(ours["overwritten_bytes"], ours["aliased_bytes"]) >= by_hand["aliased_bytes"],
        "no call to the host": not ours["host_calls"],
        "no upload but the batch": ours["uploaded_bytes"] <= sum(x.nbytes for x in batch) + MOST_SCALAR_BYTES,
        "fused attention": ours["fused_attentions"] >= by_hand["fused_attentions"],
        f"at most {MOST_MEMORY} times the memory": ratio <= MOST_MEMORY,
    }
    missed = ", ".join(each for each, holds in required.items() if not holds)
    line = f"{size / 1e6:.0f}M parameters, {ours['peak_bytes'] / GIB:.2f} GiB, {ratio:.2f} times JAX's"
    return line, [f"{missed}: {ours}, against {by_hand}"] if missed else []


def attention(card, name):
    dtype, options = ATTENTIONS[name]
    kind = ArrayType((4, 4096, 32, 128), np.dtype(dtype))
    *inputs, cotangent = (wrap(Value(absent.Absent(kind))) for _ in range(4))
    for each in inputs:
        each.stop_gradient = False

    def step():
        result = F.scaled_dot_product_attention(*inputs, is_causal=True, **options)
        return result, paddle.grad(result, inputs, cotangent)

    ours = _steady(card, step)
    is_right = ours["peak_bytes"] < MOST_FOR_ATTENTION and bool(ours["fused_attentions"]) == (name == "fused")
    return f"{ours['peak_bytes'] / GIB:.2f} GiB", [] if is_right and ours["programs"] == 1 else [str(ours)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=[*STEPS, "attention"])
    parser.add_argument("--shallow", action="store_true", help="one layer, or one block in each stage")
    options, failed = parser.parse_args(), False
    with absent.card() as card:
        for name in options.names:
            for variant in ATTENTIONS if name == "attention" else [""]:
                line, faults = attention(card, variant) if variant else training(card, name, options.shallow)
                print(
                    f"{name} {variant}".strip() + f": {line}",
                    *(f"  MISSED {x}" for x in faults),
                    sep="\n",
                    flush=True,
                )
                failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main() if h100.sees_compiler() else h100.run("tests.kernels.steps", *sys.argv[1:]).returncode)
