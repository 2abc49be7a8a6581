"""Records every load and store of interpreted kernels, because the interpreter forgives what a GPU does not."""

import collections
import functools

import jax
import jax.numpy as jnp
import numpy as np

from pallas_kernels._gpu.triton import Buffer


class Audit:
    def __init__(self):
        self.accesses = collections.defaultdict(list)

    def install(self, monkeypatch):
        load, store = Buffer.load, Buffer.store

        def audited_load(buffer, index, mask, other):
            self._watch("load", buffer, index, mask)
            return load(buffer, index, mask, other)

        def audited_store(buffer, index, value, mask):
            self._watch("store", buffer, index, mask)
            store(buffer, index, value, mask)

        monkeypatch.setattr(Buffer, "load", audited_load)
        monkeypatch.setattr(Buffer, "store", audited_store)

    def _watch(self, kind, buffer, index, mask):
        record = functools.partial(self._record, (kind, buffer.name, buffer.size))
        jax.debug.callback(record, index, jnp.ones(index.shape, bool) if mask is None else mask)

    def _record(self, key, index, mask):
        self.accesses[key].append(np.asarray(index)[np.asarray(mask)])

    def check(self, *kernels):
        """Exactly these kernels ran, once each, within their arrays, and stored each output element once."""
        jax.effects_barrier()
        accesses = dict(self.accesses)
        self.accesses.clear()
        assert {name.split(":")[0] for _, name, _ in accesses} == set(kernels)
        for (kind, name, size), parts in accesses.items():
            indices = np.concatenate(parts)
            assert ((indices >= 0) & (indices < size)).all(), f"a {kind} is out of bounds in {name}"
            if kind == "store":
                assert (np.bincount(indices, minlength=size) == 1).all(), f"{name} is not stored exactly once"
