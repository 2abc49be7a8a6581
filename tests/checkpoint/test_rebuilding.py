"""A trainer's arguments and state load by default, and none of their code runs."""

import argparse
import collections
import datetime
import pathlib
import pickle
import sys
import types

import numpy as np
import paddle
import pytest

from paddle_jax.checkpoint import CheckpointError
from tests.checkpoint.objects import described, loaded, saved

HOME = "settings_of_a_library"
SOURCE = """
import argparse, collections, dataclasses, enum

class Strategy(str, enum.Enum):
    STEPS = "steps"
    EPOCH = "epoch"

class Shape(enum.Enum):
    WIDE = (1, 2)
    @classmethod
    def _missing_(cls, value): ...

@dataclasses.dataclass
class Arguments:
    strategy: object
    rest: object = None
    def __new__(cls, *_): return super().__new__(cls)
    def __post_init__(self): self.derived = 1
    def __setattr__(self, name, value): super().__setattr__(name, value)
    def __getattr__(self, name): raise AttributeError(name)
    def __call__(self, *_): ...
    def __setitem__(self, *_): ...
    def __len__(self): return 1
    def __index__(self): return 1
    def __str__(self): return ""
    def extend(self, _): ...
    def items(self): return []

    class Inner(argparse.Namespace): ...

@dataclasses.dataclass(frozen=True, slots=True)
class Frozen:
    size: int

@dataclasses.dataclass(slots=True)
class Slotted:
    size: int

class Watching(type):
    def __getattribute__(cls, name): return super().__getattribute__(name)

@dataclasses.dataclass
class Finalized:
    def __del__(self): ...

@dataclasses.dataclass
class Restored:
    size: int = 1
    def __setstate__(self, state): ...

@dataclasses.dataclass
class Reduced:
    def __reduce__(self): return Reduced, ()

@dataclasses.dataclass
class Watched(metaclass=Watching): ...

@dataclasses.dataclass
class Proxy:
    def __getattribute__(self, name): return super().__getattribute__(name)

@dataclasses.dataclass
class Listed(list): ...

class Plain: ...

Pair = collections.namedtuple("Pair", "left right")

class Swapped(Pair):
    def __new__(cls, left, right): return super().__new__(cls, right, left)

def __getattr__(name): raise AttributeError(name)
"""


@pytest.fixture
def home(monkeypatch):
    module = types.ModuleType(HOME)
    monkeypatch.setitem(sys.modules, HOME, module)
    exec(SOURCE, vars(module))
    return module


def load_running_nothing(data):
    ran, before = [], sys.getprofile()

    def note(frame, event, _):
        if event == "call" and frame.f_globals.get("__name__") == HOME:
            ran.append(frame.f_code.co_qualname)

    sys.setprofile(note)
    try:
        return loaded(data)
    finally:
        sys.setprofile(before)
        assert not ran


def as_plain_pickle(obj):
    """What `paddle.save` writes, with the mark taken off by which `paddle.load` would follow the manifest."""
    return saved(obj).replace(b"paddle_jax checkpoint", b"paddle_jax_checkpoint", 1)


WRITERS = [saved, as_plain_pickle, lambda obj: pickle.dumps(obj, 5)]


@pytest.mark.parametrize("write", WRITERS)
def test_settings_come_back_whole(home, write):
    when = datetime.datetime(2024, 1, 2, 3, tzinfo=datetime.UTC)
    plain = [
        pathlib.Path("a/b"),
        when,
        datetime.timedelta(3),
        collections.deque([1], 2),
        collections.Counter("aab"),
    ]
    rest = argparse.Namespace(
        shapes={home.Shape.WIDE: {home.Strategy.EPOCH}},
        parts=(
            home.Frozen(2),
            home.Slotted(3),
            home.Arguments.Inner(a=1),
            types.SimpleNamespace(b=[np.float32(2)]),
        ),
        plain=plain,
    )
    arguments = home.Arguments(home.Strategy.STEPS, rest)
    back = load_running_nothing(write({"args": arguments}))["args"]
    assert back == arguments and back.derived == 1 and back.strategy is home.Strategy.STEPS
    rest.owner = arguments
    back = load_running_nothing(write(arguments))
    assert back.rest.owner is back


@pytest.mark.parametrize("protocol", range(4))
def test_early_protocols(home, protocol):
    objects = [argparse.Namespace(a=home.Strategy.EPOCH), home.Arguments(1), home.Frozen(2)]
    assert load_running_nothing(pickle.dumps(objects, protocol)) == objects


def test_paddles_own_objects_inside_settings():
    inside = [
        paddle.ones([2]),
        np.arange(3),
        paddle.float16,
        paddle.ones([2]).shape,
        *paddle.get_rng_state(),
        range(3),
    ]
    assert described(loaded(saved(argparse.Namespace(inside=inside))).inside) == described(inside)


@pytest.mark.parametrize("write", [saved, pickle.dumps])
def test_what_would_take_its_own_code_is_refused(home, write):
    kinds = (home.Finalized, home.Restored, home.Reduced, home.Watched, home.Proxy, home.Listed, home.Plain)
    for obj in [*(each() for each in kinds), {home.Frozen(1)}, {(1, home.Frozen(1)): 2}, home.Arguments]:
        with pytest.raises(CheckpointError, match="allow_pickle=True"):
            load_running_nothing(write(obj))


@pytest.mark.parametrize("write", WRITERS)
def test_a_plain_named_tuple_comes_back(home, write):
    found = load_running_nothing(write({"a": home.Pair([1], home.Pair("x", None))}))["a"]
    assert found == ([1], ("x", None)) and type(found) is type(found.right) is home.Pair
    for obj in (home.Swapped(1, 2), {home.Pair(1, 2): 3}):
        with pytest.raises(CheckpointError, match="allow_pickle=True"):
            load_running_nothing(write(obj))


def test_no_module_is_imported_or_asked(home):
    for module, name in (("this", "s"), (HOME, "Absent"), (HOME, "dataclasses.sys.exit")):
        with pytest.raises(CheckpointError, match="allow_pickle=True"):
            load_running_nothing(f"\x80\x04c{module}\n{name}\n)R.".encode("latin1"))
    assert "this" not in sys.modules


def test_a_file_can_do_nothing_with_an_object(home):
    made = f"c{HOME}\nArguments\n)\x81"
    uses = [
        f"{made})R",
        f"{made}K\x01K\x01s",
        f"{made}(K\x01e",
        f"c{HOME}\nArguments\nK\x01\x85R",
        f"c{HOME}\nShape\nK\x09\x85R",
        f"c{HOME}\nShape\n{made}\x85R",
        f"cbuiltins\ngetattr\nc{HOME}\nShape\nV_missing_\n\x86R",
        f"cbuiltins\nlist\n{made}\x85R",
        f"cdatetime\ntimedelta\n{made}\x85R",
        f"}}VUnpackBigParamInfor@@\n{made}s",
        f"{made}{made}b",
        f"c{HOME}\nPair\nK\x01\x85\x81",
        f"c{HOME}\nPair\nK\x01K\x01\x86\x81}}b",
        f"c{HOME}\nStrategy\nVsteps\n\x85R}}V_value_\nNsb",
    ]
    for use in uses:
        with pytest.raises(CheckpointError):
            load_running_nothing(f"\x80\x04{use}.".encode("latin1"))
    assert home.Strategy.STEPS.value == "steps"


def test_an_enum_pickled_by_name(home):
    data = f"\x80\x04cbuiltins\ngetattr\nc{HOME}\nShape\nVWIDE\n\x86R.".encode("latin1")
    assert load_running_nothing(data) is home.Shape.WIDE
