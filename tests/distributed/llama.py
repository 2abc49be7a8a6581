"""Compiles a training step of Llama 7B for 8 and for 64 H100s with no device, and compares it with one in JAX.

    python -m tests.distributed.llama [--cards 8 64] [--depth 32]

It needs `.ci/install-cuda-compiler`. No parameter is ever made. The exit status is 1 if a requirement is missed.
"""

import argparse
import collections
import contextlib
import math
import re
import sys
from unittest import mock

import numpy as np
import paddle.distributed as dist
from jax.experimental import topologies

from paddle_jax import engine
from paddle_jax._core import access
from paddle_jax._core.backends.xla import disk_cache
from paddle_jax._core.base import meshes, peers
from paddle_jax._core.ir.value import Value
from paddle_jax.distributed import _job
from paddle_jax.distributed.auto_parallel._mesh import device_mesh
from tests.distributed import llama_in_jax, llama_in_paddle
from tests.kernels import absent, h100

GB, CARD_BYTES, MOST_RATIO = 10**9, 80 * 10**9, 1.15
# The width, the inner width, the vocabulary and the length of a sequence.
SIZES = (4096, 11008, 32000, 4096)
# By the number of cards: the mesh's dimensions "dp" and "mp", and the sequences in a batch.
JOBS = {8: (8, 1, 8), 64: (16, 4, 32)}

_COLLECTIVE = re.compile(
    r"= (.*?) (all-gather|all-reduce|reduce-scatter|all-to-all|collective-permute)(-start)?\((.*)"
)
_ARRAY = re.compile(r"\b(?:pred|[a-z]+(\d+))\[([\d,]*)\]")


class Spread(absent.Absent):
    """An array on a mesh of cards. The host may read only small integers, the evidence of checks, which pass."""

    is_fully_addressable = True

    def __init__(self, kind, sharding, is_copy=False):
        super().__init__(kind, is_copy)
        self.sharding, self.ndim = sharding, len(kind.shape)

    def __array__(self, *args, **kwargs):
        return np.zeros(self.shape, self.dtype) if self.dtype.kind == "i" else super().__array__()


@contextlib.contextmanager
def cards(count):
    """Yields the programs that run, each with the bytes of its arguments that it may overwrite."""
    topology = topologies.get_topology_desc("gpu", "cuda", target_config=h100.H100, topology=f"1x{count // 8}x8")
    runs = []

    def load(lowered, *devices):
        if len(devices) == 1:
            return card.load(lowered)

        def run(*arguments):
            runs.append((lowered, sum(each.nbytes for each in arguments if getattr(each, "is_copy", False))))
            free = meshes.replicated(next(each.sharding.mesh for each in arguments if type(each) is Spread))
            return [Spread(each, each.sharding or free) for each in lowered.out_info]

        run.memory_analysis = lambda: None
        return disk_cache.Compiled(run, False)

    def put(data, sharding):
        meshes.note_use()
        return data if getattr(data, "sharding", None) == sharding else Spread(data, sharding)

    def agreeing(ranks, *said):
        return [said[-1]] * len(ranks)

    with (
        absent.card() as card,
        # Of several hosts this is the first, and the others do the same.
        mock.patch.object(peers, "job", mock.Mock(meet=agreeing, offer=agreeing)),
        mock.patch.object(_job, "rank_devices", lambda: topology.devices),
        mock.patch.object(disk_cache, "load_or_compile", load),
        mock.patch.object(meshes, "put", put),
        mock.patch.object(meshes, "copied", lambda array: Spread(array, array.sharding, is_copy=True)),
    ):
        yield runs


def _group_size(line):
    if listed := re.search(r"replica_groups=\{\{([\d,]+)\}", line):
        return listed[1].count(",") + 1
    if counted := re.search(r"replica_groups=\[\d+,(\d+)\]", line):
        return int(counted[1])
    axes, used = re.search(r"replica_groups=mesh\[(.*?)\].*?\{(.*?)\}", line).groups()
    return math.prod(int(size) for name, size in re.findall(r"('\w+')=(\d+)", axes) if name in used)


def sent_bytes(text):
    """What each card sends in a step, by kind of collective, if the cards form rings."""
    sent = collections.Counter()
    for results, kind, is_start, rest in _COLLECTIVE.findall(text):
        sizes = [
            math.prod(map(int, filter(None, shape.split(",")))) * int(bits or 8) // 8
            for bits, shape in _ARRAY.findall(results)
        ]
        # The start of these gives its operands, and then its results.
        size = sum(sizes[len(sizes) // 2 :] if is_start and kind != "all-reduce" else sizes)
        count = 0 if kind == "collective-permute" else _group_size(rest)
        share = {"all-reduce": 2, "reduce-scatter": count}.get(kind, 1) * (1 - 1 / count) if count else 1
        sent[kind] += round(size * share)
    return sent


def costs(lowered):
    compiled = lowered.compile()
    return absent.costs(mock.Mock(compile=lambda: compiled)) | {"sent": sent_bytes(compiled.as_text())}


def compared(count, depth):
    """A line about the step, and the requirements that it misses."""
    *shape, sequences = JOBS[count]
    batch = np.ones((sequences, 1 + SIZES[-1]), "int64")
    with cards(count) as runs:
        mesh = dist.ProcessMesh(np.arange(count).reshape(shape), ["dp", "mp"])
        model, step = llama_in_paddle.training(mesh, depth, *SIZES)
        for storage in map(access.storage_of, model.parameters()):
            storage.replace(Value(Spread(storage.value, storage.sharding)))
        for _ in range(2):
            runs.clear()
            loss = step(batch)
            engine.synchronize()
        shapes = {name: tuple(each.shape) for name, each in model.named_parameters()}
        *checks, (program, copied_bytes) = runs
        ours, by_hand = costs(program), costs(llama_in_jax.lowered(device_mesh(mesh), shapes, batch))
    memory, sent = ours["peak_bytes"], ours["sent"].total()
    required = {
        "one program, after one for the indices": len(checks) <= 1 and loss.is_dist(),
        "donated state": not copied_bytes and ours["aliased_bytes"] >= by_hand["aliased_bytes"],
        "no call to the host": not ours["host_calls"],
        "fused attention": ours["fused_attentions"] >= by_hand["fused_attentions"] > 0,
        "room on a card": memory <= CARD_BYTES,
        f"at most {MOST_RATIO} times the memory": memory <= MOST_RATIO * by_hand["peak_bytes"],
        f"at most {MOST_RATIO} times the traffic": 0 < sent <= MOST_RATIO * by_hand["sent"].total(),
    }
    line = (
        f"{count} cards, {sum(map(math.prod, shapes.values())) / 1e9:.2f}B parameters. On each card: "
        f"{memory / GB:.2f} GB of memory against JAX's {by_hand['peak_bytes'] / GB:.2f}, "
        f"{sent / GB:.2f} GB sent against {by_hand['sent'].total() / GB:.2f}"
    )
    missed = ", ".join(each for each, holds in required.items() if not holds)
    return line, missed and f"{missed}: {ours}, against {by_hand}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cards", type=int, nargs="+", choices=list(JOBS), default=list(JOBS))
    parser.add_argument("--depth", type=int, default=32)
    options, failed = parser.parse_args(), False
    for count in options.cards:
        line, missed = compared(count, options.depth)
        print(line + (missed and f"\n  MISSED {missed}"), flush=True)
        failed |= bool(missed)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main() if h100.sees_compiler() else h100.run("tests.distributed.llama", *sys.argv[1:]).returncode)
