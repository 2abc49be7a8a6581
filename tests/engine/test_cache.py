"""The bounded cache, against a plain list of what was used."""

import copy
import random

import pytest

from paddle_jax._core.base.cache import Cache


@pytest.mark.parametrize("limit", [2, 7, 16])
def test_it_is_bounded_and_keeps_the_half_used_last(limit):
    cache, used, rng = Cache(limit), {}, random.Random(limit)
    for _ in range(2000):
        key = rng.randrange(3 * limit)
        assert (cache.recent(key) or cache.add(key, lambda key=key: [key])) == [key]
        used[key] = used.pop(key, None)
        assert len(cache) <= limit and dict(cache.items()).keys() >= set(list(used)[-(limit // 2) :])


def test_entries_can_be_weighed_replaced_and_dropped():
    cache = Cache(20, weigh=len)
    for key in range(9):
        cache[key] = "x" * 5
    cache[7] = "y"
    assert cache.items() == [(6, "xxxxx"), (7, "y"), (8, "xxxxx")]
    assert (cache.pop(7), cache.get(7), copy.deepcopy(cache).recent(8)) == ("y", None, None)
