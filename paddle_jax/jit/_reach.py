"""Finds all the Python state that a captured call can read or change, before it does.

Code gets at state by names: its globals, its closure and the attributes that it mentions. So the walk follows the
names of each function as it starts, to any depth, and takes containers and arrays whole. A function that may run
without the rewriter seeing it (a property, a hook, a callback) counts as running, with all that it may call.
What cannot be looked into ends the capture.
"""

from __future__ import annotations

import argparse
import builtins
import collections
import dataclasses
import enum
import functools
import gc
import importlib.util
import inspect
import operator
import os
import sys
import threading
import types
import weakref
from collections.abc import Callable, Collection, Iterable, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from .._core.access import held_value, is_stopped
from .._core.base.recorder import current
from .._core.tensor import Tensor
from .._core.tracing.capture import not_repeatable
from .._lazy import entries
from ..nn import Layer
from ..optimizer.lr import LRScheduler
from ._assumptions import Assumptions
from ._mentions import ANY_CLASS, REFLECTING, fields, mentions
from ._origins import home, is_ours, is_self_contained, is_users
from ._rewriting import MUTATORS
from ._variables import CARRIED, UNDEFINED, contents

# Beyond these, comparing the state would cost more than running the Python.
_MOST_ITEMS, _MOST_BYTES = 200_000, 16 << 20

_ATOMS = frozenset({bool, int, float, complex, str, bytes, range, type(None), type(...), object})
_COLLECTIONS = (list, tuple, set, frozenset, collections.deque)
_CACHED = type(functools.cache(len))
# Objects that do nothing but hold others.
_HOLDERS: tuple[type, ...] = (
    functools.partial, _CACHED, slice, types.MappingProxyType, type({}.keys()), type({}.values()), type({}.items())
)  # fmt: skip
_OPAQUE = (bytearray, memoryview, threading.local)
# Their objects never change, or tell the capture themselves.
_CLOSED = (
    "jax",
    "numpy.dtypes",
    *(f"paddle_jax.{each}." for each in ("_core", "distributed", "interop", "static")),
)
# Through these, an object gives away its state without a call in the source.
_PROTOCOLS = ("__iter__", "__getitem__", "__len__", "__bool__", "__float__", "__index__", "__array__")
_SETTERS = ("__setattr__", "__delattr__")
_LIFE_CYCLE = ("__new__", "__init__", "__post_init__", "__del__", *_SETTERS)
_COPYING = ("__copy__", "__deepcopy__", "__getstate__", "__setstate__", "__reduce__", "__reduce_ex__")
_SHOWING = ("__repr__", "__str__", "__format__")
_NOT_IMPLICIT = {
    *_LIFE_CYCLE,
    *_COPYING,
    *_SHOWING,
    "__call__",
    "__init_subclass__",
    "__class_getitem__",
    "__dir__",
}
# These pass on a name that other code has mentioned.
_FORWARDING = ("__getattr__", "__getattribute__", "__setattr__", "__getitem__", "__eq__")
_BY_NAME = {each.__name__: each for each in (getattr, hasattr, setattr, delattr)}
_REFLECTORS = (vars, operator.attrgetter, dataclasses.asdict, dataclasses.astuple, inspect.getmembers)
_PLAIN_OBJECTS = (argparse.Namespace, types.SimpleNamespace, Layer)
_LAYER_TABLES = ("_parameters", "_sub_layers", "_buffers", "_forward_pre_hooks", "_forward_post_hooks")


def _slot(owner: Any, descriptor: Any) -> Any:
    try:
        return descriptor.__get__(owner)
    except AttributeError:
        return UNDEFINED


def _array_state(array: np.ndarray) -> tuple[Any, ...]:
    return array.shape, array.dtype, array.tobytes()


def _tensor_kind(tensor: Tensor) -> tuple[Any, ...]:
    value = held_value(tensor)
    return value.shape, value.dtype, is_stopped(tensor)


def _is_among(thing: Any, others: Iterable[Any]) -> bool:
    return any(thing is each for each in others)


def _inner(thing: Any) -> Any:
    """What a partial or cached function calls."""
    if isinstance(thing, functools.partial):
        return thing.func
    return thing.__wrapped__ if type(thing) is _CACHED else None


def _wrapped(function: FunctionType) -> list[Any]:
    """What a library's decorator will call."""
    held = [vars(function).get("__wrapped__"), *map(contents, function.__closure__ or ())]
    functions = [each for each in held if isinstance(each, FunctionType) and each is not function]
    return [each for each in functions if is_users(each) or each is held[0]] + [
        each for each in held if isinstance(each, MethodType | Layer | functools.partial)
    ]


def changes_python() -> None:
    """Comes before a change to lasting Python state, which a path not taken must not make."""
    if current.top.capture is not None and current.top.capture.parent is not None:
        not_repeatable("a branch or loop on a tensor whose body has Python side effects")


class _Space:
    """The attributes of an object, class or module, as they were when it was first reached."""

    def __init__(self, owner: Any, live: Mapping[str, Any]) -> None:
        self.owner, self.live, self.before = owner, live, dict(live)
        self.is_open = False


class Reach:
    """A thing is `loose` if code that is not rewritten may get hold of it, and so call it unseen."""

    def __init__(self) -> None:
        self.assumptions = Assumptions()
        self.has_refused = self.may_write_unseen = False
        self._work: list[tuple[Any, bool]] = []
        self._seen: dict[int, Any] = {}
        self._done: dict[tuple[str, int], Any] = {}
        self._spaces: list[_Space] = []
        self._names: dict[str, bool] = {"forward": False, "__call__": False}
        self._setters: list[tuple[Any, bool]] = []
        self._reflected: dict[str, bool] = {}
        self._tensors: list[tuple[Tensor, Any]] = []
        self._values: dict[tuple[Any, ...], Any] = {}
        self._locals: dict[int, Any] = {}
        self._settings: list[tuple[Mapping[str, Any], str, Any]] = []
        self._items = self._bytes = 0

    def add(self, callee: Any, arguments: Iterable[Any] = ()) -> None:
        self._work += [(callee, False), *((each, True) for each in arguments)]
        self._walk()

    def has(self, thing: Any) -> bool:
        """Whether `thing` was there before the call, and within its reach."""
        return id(thing) in self._seen

    def note_rewritten(self, function: FunctionType, contained: Collection[str]) -> None:
        """`function` is about to run. It only calls the `contained` names, or takes their attributes."""
        if self._is_first("rewritten", function):
            self._follow(function, contained)
            self._walk()

    def note_call(self, callee: Any) -> Any:
        """`callee` is about to run as it is. Returns what to call."""
        if _is_among(callee, _BY_NAME.values()):
            return functools.partial(self._by_name, callee)
        is_step = isinstance(getattr(callee, "__self__", None), LRScheduler) and callee.__name__ == "step"
        if not is_step:  # which runs again on each repeat
            self.note_handed_on(callee)
        return callee

    def note_handed_on(self, callee: Any) -> None:
        self._may_run(callee)
        self._walk()

    def note_locals(self, objects: Mapping[int, Any]) -> None:
        """A condition on a tensor will decide whether code runs that can reach these, which are older than it."""
        self._locals |= {key: each for key, each in objects.items() if type(each) not in CARRIED}

    def note_write(self, target: Any) -> None:
        if (self.has(target) or id(target) in self._locals) and not isinstance(target, Tensor):
            changes_python()
            self._note_setting()
            self._walk()

    def finish(self, checked: Collection[int]) -> bool:
        """Whether the call left everything as it found it. The caller watches the tensors with these ids."""
        self._done, self._locals = {}, {}
        for tensor, kind in self._tensors:
            if _tensor_kind(tensor) != kind:
                return False
            if id(tensor) not in checked:
                self.assumptions.equal(_tensor_kind, tensor)
        for live, name, value in self._settings:
            if live.get(name) is value:  # what an optimizer changes in itself, it changes on each repeat too
                self.assumptions.read(dict.get, (live, name, UNDEFINED), value)
        self.assumptions.seal(frozenset(self._names), {id(each.live) for each in self._spaces if each.is_open})
        return self.assumptions.hold()

    def _by_name(self, access: Callable[..., Any], owner: Any, name: Any, *rest: Any) -> Any:
        if access is setattr or access is delattr:
            self.note_write(owner)
        if isinstance(name, str):
            self._mention({name: access is getattr})
            if isinstance(owner, Tensor) and self.has(owner) and not hasattr(type(owner), name):
                self._read(dict.get, vars(owner), name, UNDEFINED)
            self._walk()
        return access(owner, name, *rest)

    def _is_first(self, what: str, thing: Any) -> bool:
        is_first = (what, id(thing)) not in self._done
        self._done[what, id(thing)] = thing
        return is_first

    def _walk(self) -> None:
        while self._work and not self.has_refused:
            thing, loose = self._work.pop()
            if type(thing) in _ATOMS:
                continue
            if id(thing) not in self._seen:
                self._seen[id(thing)] = thing
                self._look_into(thing)
            if loose:
                self._may_run(thing)

    def _refuse(self, what: str) -> None:
        self.has_refused = True
        not_repeatable(what)

    def _read(self, reader: Callable[..., Any], *arguments: Any, loose: bool = True) -> None:
        self._note(reader, arguments, reader(*arguments), loose)

    def _note(self, reader: Callable[..., Any], arguments: tuple[Any, ...], value: Any, loose: bool) -> None:
        """The first look at a place counts, since the call may have changed it by the second."""
        place = id(arguments[0]), *arguments[1:2]
        if place not in self._values:
            self._values[place] = value
            self.assumptions.read(reader, arguments, value)
        self._work.append((self._values[place], loose))

    def _take_all(self, live: Collection[Any], can_change: bool = True) -> None:
        self._items += len(live)
        if self._items > _MOST_ITEMS:
            return self._refuse("containers that are too large to compare on each call")
        self._work += [(each, True) for each in (self.assumptions.items(live) if can_change else live)]

    # Attributes

    def _add_space(self, owner: Any, live: Mapping[str, Any], may_grow: bool = True) -> _Space:
        space = _Space(owner, live)
        self._spaces.append(space)
        if may_grow:
            self.assumptions.keys(live, space.before.keys())
        for name in space.before.keys() & self._names.keys():
            self._take(space, name, self._names[name])
        if self._reflected:
            self._open(space)
        return space

    def _take(self, space: _Space, name: str, loose: bool) -> None:
        if not (isinstance(space.owner, Tensor) and name.startswith("_")):
            self._note(type(space.live).get, (space.live, name, UNDEFINED), space.before[name], loose)

    def _mention(self, names: Mapping[str, bool]) -> None:
        new = {name: loose for name, loose in names.items() if loose > self._names.get(name, -1)}
        self._names.update(new)
        for space in self._spaces if new else ():
            for name in new.keys() & space.before.keys():
                self._take(space, name, new[name])

    def _reflect(self, kind: str = ANY_CLASS, methods: bool = False) -> None:
        """Code will make up names, so every attribute counts for objects of the class with this name."""
        if methods > self._reflected.get(kind, -1):
            self._reflected[kind] = methods
            for space in self._spaces:
                self._open(space)

    def _open(self, space: _Space) -> None:
        owner = space.owner
        kinds = (owner if isinstance(owner, type) else type(owner)).__mro__
        levels = [self._reflected.get(name) for name in (ANY_CLASS, *(each.__qualname__ for each in kinds))]
        if levels.count(None) == len(levels) or not (is_users(owner) or type(owner) in _PLAIN_OBJECTS):
            return
        methods, is_scope, space.is_open = any(levels), isinstance(owner, type | ModuleType), True
        inherited = [_Space(each, vars(each)) for each in kinds[1:] if is_scope and is_users(each)]
        for each in [space, *inherited] if self._is_first(f"open {methods}", owner) else ():
            for name, value in each.before.items():
                is_code = is_scope and (callable(value) or isinstance(value, property | classmethod))
                if str(name)[:2] != "__" and not isinstance(value, ModuleType) and methods >= is_code:
                    self._take(each, name, True)

    # Code

    def _follow(self, function: FunctionType, contained: Collection[str]) -> None:
        code, scope = function.__code__, function.__globals__
        variables, attributes, inert, sets_attributes, imports, reflections = mentions(code)
        for name in variables:
            self._read(dict.get, scope, name, UNDEFINED, loose=name not in contained and name not in inert)
            if name not in scope:
                loose = name not in contained and name not in REFLECTING
                self._read(dict.get, vars(builtins), name, UNDEFINED, loose=loose)
        for name, kind in reflections:
            if name not in contained or name not in _BY_NAME:  # else the name is seen when it is used
                self._reflect(kind, name == "getattr" and code.co_name not in _FORWARDING)
        if self.has(function):  # else the call made it, from variables of its own
            for name, cell in zip(code.co_freevars, function.__closure__ or ()):
                self._read(contents, cell, loose=name not in contained and name != "__class__")
            self._read(getattr, function, "__code__", loose=False)
            self._read(getattr, function, "__defaults__")
            self._read(getattr, function, "__kwdefaults__")
        for name, level in imports:
            if level == 0 or scope.get("__package__"):
                name = importlib.util.resolve_name("." * level + name, scope.get("__package__"))
                for each in {name, name.partition(".")[0]}:
                    self._read(dict.get, sys.modules, each, UNDEFINED)
        self._mention({name: name not in contained for name in attributes.difference(_LIFE_CYCLE)})
        # Rewritten code tells what it writes to, and a special method writes to its own object.
        if not contained and not code.co_name.startswith("__") and (sets_attributes or attributes & MUTATORS):
            self.may_write_unseen = True
            changes_python()
            if sets_attributes:
                self._note_setting()

    def _note_setting(self) -> None:
        self._mention(dict.fromkeys(_SETTERS, True))
        self._work += self._setters
        self._setters = []

    def _may_run(self, callee: Any) -> None:
        if isinstance(callee, MethodType | staticmethod | classmethod):
            return self._may_run(callee.__func__)
        if (inner := _inner(callee)) is not None:
            return self._may_run(inner)
        if not callable(callee) or not self._is_first("run", callee):
            return
        if callee is os.getenv:
            self._work.append((os.environ, False))
        elif isinstance(callee, FunctionType) and is_users(callee):
            self._follow(callee, ())
        elif isinstance(callee, type) and is_users(callee):
            self._work.append((callee, False))
            self._note_implicit(callee, _LIFE_CYCLE)
            self._may_run(type(callee).__call__)
        elif not isinstance(callee, type) and isinstance(type(callee).__call__, FunctionType):
            self._may_run(type(callee).__call__)
        elif not is_self_contained(callee):
            name = getattr(callee, "__name__", type(callee).__name__)
            self._refuse(f"`{name}` of {home(callee)}, whose effect or result may differ on each call")
        elif _is_among(callee, (*_REFLECTORS, *_BY_NAME.values(), operator.methodcaller)):
            self._reflect(methods=callee is getattr or callee is operator.methodcaller)
        elif type(text := getattr(callee, "__self__", None)) is str:
            self._mention(dict.fromkeys(fields(text), False))
        elif home(callee) == "copy":
            self._mention(dict.fromkeys(_COPYING, True))
        elif isinstance(callee, FunctionType):
            for each in _wrapped(callee):
                self._may_run(each)

    def _note_implicit(self, kind: type, also: Collection[str] = ()) -> None:
        """An instance is in use: Python calls its special methods with no call in the source."""
        for base in kind.__mro__:
            if not self._is_first(f"implicit {bool(also)}", base) or is_self_contained(base):
                continue
            for name, member in vars(base).items():
                if name in _SHOWING and isinstance(member, FunctionType):
                    shown = vars(member).get("__wrapped__", member)
                    self._mention(dict.fromkeys(mentions(shown.__code__).attributes, False))
                elif name in also or (name[:2] == "__" == name[-2:] and name not in _NOT_IMPLICIT):
                    is_code = isinstance(member, FunctionType | staticmethod) or (
                        name in also and callable(member)
                    )
                    if is_code and (name in also or is_users(base)):
                        self._work.append((member, True))

    # Data

    def _look_into(self, thing: Any) -> None:
        if type(thing) in weakref.ProxyTypes or thing.__class__ is not type(thing):
            self._refuse("a proxy, which cannot be compared on each call")
        elif isinstance(thing, ModuleType):
            self._add_space(thing, entries(thing), is_users(thing))
            if is_users(thing):
                self._work.append((entries(thing).get("__getattr__"), True))
        elif isinstance(thing, type):
            self._look_into_class(thing)
        elif isinstance(thing, FunctionType):
            if is_users(thing):
                self._add_space(thing, vars(thing))
            elif home(thing) == "functools":  # as `singledispatch` keeps its functions
                self._work += [(contents(cell), True) for cell in thing.__closure__ or ()]
            else:
                self._work += [(each, False) for each in _wrapped(thing)]
        elif isinstance(thing, MethodType | types.BuiltinMethodType | types.MethodWrapperType):
            self._work.append((getattr(thing, "__func__", None), False))
            self._work.append((None if isinstance(thing.__self__, ModuleType) else thing.__self__, False))
        elif isinstance(thing, staticmethod | classmethod):
            self._work.append((thing.__func__, False))
        elif isinstance(thing, property):
            self._work.append((thing.fget, True))
            setters = self._work if self._names.get("__setattr__") else self._setters
            setters += [(thing.fset, True), (thing.fdel, True)]
        elif isinstance(thing, types.GetSetDescriptorType):
            if not is_self_contained(thing) and not thing.__name__.startswith("__"):
                self._refuse(f"`{thing.__qualname__}`, which cannot be compared on each call")
        elif isinstance(thing, _HOLDERS):
            held = [each for each in gc.get_referents(thing) if each is not getattr(thing, "__dict__", None)]
            self._work += [(each, each is not _inner(thing)) for each in held if not isinstance(each, type)]
        elif isinstance(thing, weakref.ref):
            self._read(weakref.ref.__call__, thing)
        elif isinstance(thing, enum.Enum) and not is_users(thing):
            return
        elif thing is os.environ:
            self._work.append((vars(thing)["_data"], False))
        elif not isinstance(thing, CodeType | np.generic | types.MemberDescriptorType):
            self._look_into_instance(thing)

    def _look_into_class(self, kind: type) -> None:
        if home(kind) in ("builtins", "numpy"):
            return
        space = self._add_space(kind, vars(kind), kind not in (*Tensor.__mro__, *Layer.__mro__))
        self._work += [(each, False) for each in kind.__bases__]
        if not is_users(kind):
            return
        self._work.append((type(kind), False))
        self._note_implicit(type(kind))
        # A library's base class calls the methods that this one overrides, and reads its settings.
        bases = [each for each in kind.__mro__ if not is_users(each) and each not in Layer.__mro__]
        for name, member in space.before.items() if bases and not issubclass(kind, LRScheduler) else ():
            is_seen = name.startswith("__") or (name == "forward" and issubclass(kind, Layer))
            if not is_seen and (type(member) in _ATOMS or any(name in vars(each) for each in bases)):
                self._take(space, name, True)

    def _look_into_instance(self, thing: Any) -> None:
        kind = type(thing)
        if isinstance(thing, np.ndarray):
            self._bytes += thing.nbytes
            if self._bytes > _MOST_BYTES or thing.dtype.hasobject:
                return self._refuse("NumPy arrays that are too large to compare on each call, or hold objects")
            self.assumptions.equal(_array_state, thing)
        elif isinstance(thing, Tensor):
            self._tensors.append((thing, _tensor_kind(thing)))
        elif isinstance(thing, collections.OrderedDict):
            self.assumptions.ordered(thing)
            self._take_all([*dict.keys(thing), *dict.values(thing)], can_change=False)
        elif isinstance(thing, dict):
            self._take_all(dict.keys(thing))
            self._take_all(dict.values(thing))
            if isinstance(thing, collections.defaultdict):
                self._read(getattr, thing, "default_factory")
        elif isinstance(thing, _COLLECTIONS):
            self._take_all(thing, not isinstance(thing, tuple | frozenset))
        elif isinstance(thing, _OPAQUE) or (hasattr(kind, "__next__") and not is_users(kind)):
            return self._refuse(f"a {kind.__name__}, which cannot be compared on each call")
        elif home(kind).startswith(_CLOSED) and not isinstance(thing, Layer) and not hasattr(kind, "minimize"):
            return
        elif is_ours(kind) and hasattr(thing, "dygraph_function") and not isinstance(thing, Layer):
            return self._work.append((thing.dygraph_function, False))  # rewritten, whoever calls it
        if kind in (dict, collections.OrderedDict, *_COLLECTIONS, np.ndarray):
            return
        self._work.append((kind, False))
        if self._is_first("instance", kind):
            self._note_implicit(kind)
            for base in kind.__mro__:
                is_foreign = not is_users(base) and not is_self_contained(base)
                if is_foreign and not vars(base).keys().isdisjoint(_PROTOCOLS):
                    return self._refuse(f"a {kind.__name__}, which cannot be compared on each call")
        for base in kind.__mro__:
            if "__slots__" in vars(base) or (not is_users(base) and not is_self_contained(base)):
                for member in vars(base).values():
                    if isinstance(member, types.MemberDescriptorType) and not member.__name__.startswith("__"):
                        self._read(_slot, thing, member)
        if kind.__dictoffset__:
            self._look_into_attributes(thing, object.__getattribute__(thing, "__dict__"))

    def _look_into_attributes(self, thing: Any, live: dict[str, Any]) -> None:
        kind = type(thing)
        if isinstance(thing, Tensor):
            self._add_space(thing, live, may_grow=False)
            return
        if is_users(kind):
            self.assumptions.read(type, (thing,), kind)
            self.assumptions.read(object.__getattribute__, (thing, "__dict__"), live)
        # Code that is not looked into reads what it likes of its own objects.
        bases = [each for each in kind.__mro__ if each not in Layer.__mro__ and is_self_contained(each)]
        bases = [each for each in bases if home(each) not in ("builtins", "abc", "typing", "types")]
        is_optimizer = hasattr(kind, "minimize") and any(map(is_ours, bases))
        if bases and not is_optimizer and not isinstance(thing, LRScheduler):
            return self._take_all(live.values())
        space = self._add_space(thing, live)
        for name in space.before.keys() & {*_LAYER_TABLES, "training", "_parameter_list", "_param_groups"}:
            self._take(space, name, True)
        if is_optimizer:
            self._mention({"regularizer": True, "need_clip": False})
            for name, value in space.before.items():
                if name != "_learning_rate" and not isinstance(value, dict | list | set | Tensor):
                    self._settings.append((live, name, value))
                    self._work.append((value, True))
