"""The statements of an `aoa_config`, which turn the weights of one layout of a model into those of another.

model.layers.$LAYER_ID.up.weight^T -> layers.$LAYER_ID.up.weight     rename and transpose, for each layer
q, k, v -> qkv, fused_qkv, num_heads=8, num_key_value_groups=2       join; the other way round, split
a -> b, dtype='float32'        a -> b, permute='[1, 0, 2]'        unwanted -> _        _ -> left_alone
"""

from __future__ import annotations

import ast
import itertools
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from .._core import dtypes

_LAYOUTS = ("fused_qkv", "fused_qkv_old", "fused_ffn")
_OPTIONS = ("axis", "dtype", "src_dtype", "dst_dtype", "permute", "num_heads", "num_key_value_groups", *_LAYOUTS)
_ITEM = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,"'])+""")
_PLACEHOLDER = re.compile(r"\$(?:LAYER_ID_OFFSET|LAYER_ID|EXPERT_ID)")
_NOTHING = "_"


class _Statement(NamedTuple):
    sources: list[str]
    targets: list[str]
    options: dict[str, Any]


def _parsed(text: str) -> _Statement:
    left, arrow, right = re.sub(r"\s", "", text).partition("->")
    if not (left and arrow and right):
        raise SyntaxError(f"The statement {text!r} must have the form 'sources -> targets, options'.")
    targets, options = [], {}
    for item in _ITEM.findall(right):
        name, equals, value = item.partition("=")
        if not equals and name not in _LAYOUTS:
            targets.append(name)
        elif name in _OPTIONS:
            options[name] = ast.literal_eval(value or "True")
        else:
            raise NotImplementedError(f"The option `{name}` in {text!r} is not supported; use one of {_OPTIONS}.")
    return _Statement(left.split(","), targets, options)


def _numbers(pattern: str, mark: str, keys: Collection[str]) -> list[int]:
    """The numbers that stand for `mark` in the keys that fit `pattern`."""
    parts = re.split(r"(\$(?:LAYER_ID_OFFSET|LAYER_ID|EXPERT_ID)|\*)", pattern.removesuffix("^T"))
    regex = "".join(
        re.escape(part) if i % 2 == 0 else r"(\d+)" if part == mark else r"\d+" for i, part in enumerate(parts)
    )
    return sorted({int(found[1]) for key in keys if (found := re.fullmatch(regex, key))})


def _listed(names: list[str], keys: Collection[str]) -> Iterator[str]:
    """`a[0:2]` stands for `a_0, a_1`, and `a.*.b` for every such key, by number."""
    for name in names:
        if found := re.fullmatch(r"(.+)\[(\d+):(\d+)\]", name):
            yield from (f"{found[1]}_{number}" for number in range(int(found[2]), int(found[3])))
        elif "*" in name:
            yield from (name.replace("*", str(number)) for number in _numbers(name, "*", keys))
        else:
            yield name


def _filled(names: list[str], numbers: dict[str, int], offset: int) -> list[str]:
    def number(mark: re.Match[str]) -> str:
        return str(numbers[mark[0]] + (offset if mark[0].endswith("OFFSET") else 0))

    return [_PLACEHOLDER.sub(number, name) for name in names]


def _expanded(statement: _Statement, have: Collection[str], want: Collection[str]) -> Iterator[_Statement]:
    """One statement for each number that the placeholders stand for among the keys at hand."""
    sources, targets, options = statement
    pattern = next((name for name in (*sources, *targets) if "$" in name), "")
    marks = sorted(set(_PLACEHOLDER.findall(pattern)))
    for choice in itertools.product(*(_numbers(pattern, mark, have) for mark in marks)):
        numbers = dict(zip(marks, choice))
        left, right = _filled(sources, numbers, 0), _filled(targets, numbers, -1)
        yield _Statement(list(_listed(left, have)), list(_listed(right, want)), options)


def _reversed(statement: _Statement) -> _Statement:
    options = dict(statement.options)
    if "dtype" in options:
        raise AssertionError("A cast can be reversed only if it gives both src_dtype and dst_dtype.")
    if "src_dtype" in options:
        options["dst_dtype"] = options["src_dtype"]
    if "permute" in options:
        options["permute"] = str(np.argsort(ast.literal_eval(options["permute"])).tolist())
    return _Statement(statement.targets, statement.sources, options)


def _owners(count: int, options: dict[str, Any], ranks: int) -> np.ndarray:
    """For each equal slice of a joined weight, which of its `count` parts that belongs to.

    Where `ranks` divide the weight, each has its share of every part.
    """
    if "num_heads" not in options:
        return np.tile(np.arange(count), ranks)
    heads, groups = options["num_heads"], options["num_key_value_groups"]
    if "fused_qkv" in options:  # each key and value head follows the query heads that share it
        return np.tile(np.repeat([0, 1, 2], [heads // groups, 1, 1]), groups)
    if groups % ranks:
        raise ValueError(f"{groups} key and value heads do not divide among {ranks} ranks.")
    return np.tile(np.repeat([0, 1, 2], np.array([heads, groups, groups]) // ranks), ranks)


def _results(arrays: list[np.ndarray], count: int, options: dict[str, Any], ranks: list[int]) -> list[np.ndarray]:
    """`ranks` is how many divide the first source and the first target."""
    if len(arrays) == count == 1 and ranks[0] != ranks[1]:
        parts = _results(arrays, 2 if "fused_ffn" in options else 3, options, ranks)
        return _results(parts, 1, options, ranks)
    if len(arrays) == count == 1:
        array, dtype = arrays[0], options.get("dtype") or options.get("dst_dtype")
        if "permute" in options:
            array = array.transpose(ast.literal_eval(options["permute"]) or None)
        return [array if dtype is None else array.astype(dtypes.as_numpy(dtype), copy=False)]
    if min(len(arrays), count) != 1 or not options.keys() & {"axis", *_LAYOUTS}:
        raise SyntaxError("A statement joins into one weight, or splits one, and then needs an `axis`.")
    axis, owners = options.get("axis", 1), _owners(max(len(arrays), count), options, ranks[count == 1])
    if count > 1:
        slices = np.split(arrays[0], len(owners), axis)
        return [np.concatenate([slices[i] for i in np.flatnonzero(owners == n)], axis) for n in range(count)]
    queues = [iter(np.split(array, np.count_nonzero(owners == n), axis)) for n, array in enumerate(arrays)]
    return [np.concatenate([next(queues[owner]) for owner in owners], axis)]


def converted(
    state: Mapping[str, np.ndarray],
    config: Mapping[str, Any],
    wanted: Collection[str] | None = None,
    ranks_before: Callable[[str], int] = lambda name: 1,
    ranks_after: Callable[[str], int] = lambda name: 1,
) -> dict[str, np.ndarray]:
    """The `wanted` weights that the statements give or leave; by default, all that no statement used up.

    The two functions say how many ranks divide a weight, on which some layouts depend.
    """
    backwards = bool(config.get("aoa_config_reverse"))
    statements = [_parsed(each) for each in config.get("aoa_statements", ())]
    values, used, left_alone = dict(state), set[str](), set[str]()
    for statement in map(_reversed, reversed(statements)) if backwards else statements:
        for sources, targets, options in _expanded(statement, state.keys(), wanted or ()):
            if sources == [_NOTHING]:
                left_alone.update(targets)
                continue
            names = [name.removesuffix("^T") for name in sources]
            used.update(names)
            if targets == [_NOTHING]:
                continue
            if absent := [name for name in names if name not in values]:
                raise ValueError(f"A statement reads {absent}, which neither the weights nor a statement gives.")
            arrays = [values[name] if name == given else values[name].T for name, given in zip(names, sources)]
            ranks = [1, 1]
            if options.keys() & set(_LAYOUTS[1:]):
                ranks[0] = ranks_before(names[0]) if len(names) == 1 else 1
                ranks[1] = ranks_after(targets[0].removesuffix("^T")) if len(targets) == 1 else 1
            for target, result in zip(targets, _results(arrays, len(targets), options, ranks)):
                name = target.removesuffix("^T")
                values[name] = result if name == target else result.T
                used.discard(name)
    if wanted is None:
        return {name: array for name, array in values.items() if name not in used}
    return {name: values[name] for name in wanted if name in values and name not in left_alone}
