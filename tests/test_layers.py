"""Imports run one way, wherever they stand in a file, and the engine is used through its interface."""

import ast
import functools
import graphlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.skipif(not (ROOT / "paddle_jax").exists(), reason="needs the sources")

# A module imports only from its own entry and those before it. The longest entry that fits a module is its own.
LAYERS = """
    _version _installation _unsupported _reference
    _core _core.base _lazy _higher _core.dtypes _core.place _core.ir _core.passes _core.backends _core.runtime
    _core.tensor _core.trees _core.access _core.dispatch _core.random _core.autograd _core.tracing
    _explain _nests _lowerings ops signal _display _printing _jax_hooks _methods
    linalg tensor autograd device cuda framework engine utils fft distributed reader regularizer nn
    distribution geometric sparse optimizer amp io metric checkpoint dataset hub jit vision _graph static incubate
    onnx inference audio text hapi
    distributed._data_parallel,distributed.auto_parallel,distributed.fleet,distributed.fsdp,distributed.sharding
    profiler quantization callbacks interop compat functional special _cli __main__
""".split()  # noqa: SIM905
RANKS = {f"paddle_jax.{name}": rank for rank, names in enumerate(LAYERS) for name in names.split(",")}
SLOTS = {"_value", "_storage", "_view", "_edge", "_stop", "_grad", "_is_gradient", "_unwatched_value"}


@functools.cache
def modules(package):
    """Each module's name, with the name of the package that it is in and its syntax tree."""
    found = {}
    for path in (ROOT / package).rglob("*.py"):
        *folders, stem = path.relative_to(ROOT).with_suffix("").parts
        found[".".join(folders if stem == "__init__" else [*folders, stem])] = folders, ast.parse(path.read_text())
    return found


def _running(node):
    """The nodes under `node` that can run."""
    yield node
    is_for_types = isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test)
    for child in node.orelse if is_for_types else ast.iter_child_nodes(node):
        yield from _running(child)


def imported(package, module):
    folders, tree = modules(package)[module]
    for node in _running(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = folders[: len(folders) - node.level + 1] if node.level else []
            home = ".".join([*base, node.module] if node.module else base)
            for each in node.names:
                yield inner if (inner := f"{home}.{each.name}") in modules(package) or home == "jax" else home


@functools.cache
def own_imports():
    own = modules("paddle_jax")
    return {name: set(imported("paddle_jax", name)) & own.keys() - {name} for name in own}


def rank(module):
    return RANKS[module] if module in RANKS else rank(module.rpartition(".")[0]) if "." in module else len(LAYERS)


@pytest.mark.slow
def test_nothing_imports_from_a_higher_layer():
    upward = [(name, each) for name, used in own_imports().items() for each in used if rank(each) > rank(name)]
    assert not upward


def test_there_is_no_circle():
    assert len(list(graphlib.TopologicalSorter(own_imports()).static_order())) == len(own_imports())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "barred"),
    [("paddle_jax", {"paddle", "_paddle_compat"}), ("pallas_kernels", {"paddle", "_paddle_compat", "paddle_jax"})],
)
def test_neither_the_shims_nor_private_jax_is_imported(package, barred):
    for module in modules(package):
        for name in imported(package, module):
            assert name.partition(".")[0] not in barred and "_src" not in name.split("."), module


def test_only_the_engine_and_methods_touch_the_slots_of_a_tensor():
    touching = [
        f"{name}:{node.lineno}"
        for name, (_, tree) in (modules("paddle_jax") | modules("compat")).items()
        for node in (() if name.startswith("paddle_jax._core") else ast.walk(tree))
        if isinstance(node, ast.Attribute) and node.attr in SLOTS and getattr(node.value, "id", None) != "self"
    ]
    assert not touching
