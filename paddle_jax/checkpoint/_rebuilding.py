"""Namespaces, enums, named tuples and dataclasses, rebuilt from a file without running any of their code.

While a file is read they are stand-ins, on which nothing that a pickle can do has any effect. `finished` swaps
those for the real objects. Classes and modules are only ever read through the descriptors of `type` and
`ModuleType`, which no subclass or metaclass can take over.
"""

from __future__ import annotations

import collections
import dataclasses
import enum
import sys
import types
from collections.abc import Mapping
from typing import Any

from ._errors import MAX_DEPTH, Refusal, needs_trust, too_deep

_MISSING: Any = object()
_HEAP_TYPE = 1 << 9
_SCALARS = (type(None), bool, int, float, complex, str, bytes)
_SLOTS = (types.GetSetDescriptorType, types.MemberDescriptorType)
# What merely holding an object may call: `isinstance`, a comparison of types, the collector.
_IMPLICIT = ("__getattribute__", "__class__", "__del__")
_IMPLICIT_ON_CLASSES = (*_IMPLICIT, "__eq__", "__hash__")


def _of_type(name: str, kind: type) -> Any:
    return vars(type)[name].__get__(kind)


def _is_a(kind: type, base: type) -> bool:
    return any(each is base for each in _of_type("__mro__", kind))


def _owner(kind: type, name: str) -> type | None:
    return next((each for each in _of_type("__mro__", kind) if name in _of_type("__dict__", each)), None)


def _attribute(kind: type, name: str) -> Any:
    owner = _owner(kind, name)
    return _MISSING if owner is None else _of_type("__dict__", owner)[name]


def _has_own(kind: type, *names: str) -> bool:
    """Whether any of these comes from a class that is neither built in nor one of the `enum` module's."""
    owners = [owner for name in names if (owner := _owner(kind, name)) is not None]
    standard = (enum.Enum, enum.Flag, enum.EnumType)
    return any(
        _of_type("__flags__", owner) & _HEAP_TYPE and all(owner is not each for each in standard)
        for owner in owners
    )


def _imported(module: str, name: str) -> Any:
    found: Any = sys.modules.get(module)
    for part in name.split("."):
        if _is_a(type(found), types.ModuleType):
            found = vars(types.ModuleType)["__dict__"].__get__(found).get(part)
        elif _is_a(type(found), type):
            found = _of_type("__dict__", found).get(part)
        else:
            return None
    return found


def _fields_of(instance: Any) -> dict[str, Any] | None:
    holder = _attribute(type(instance), "__dict__")
    return holder.__get__(instance) if any(type(holder) is each for each in _SLOTS) else None


def _is_same(saved: Any, value: Any) -> bool:
    if type(saved) is not type(value):
        return False
    if type(saved) is tuple or type(saved) is list:
        return len(saved) == len(value) and all(map(_is_same, saved, value))
    return type(saved) in _SCALARS and saved == value


class Member:
    """Stands in for a member of an enum."""

    def __init__(self, member: Any) -> None:
        self.member = member


class Record:
    """Stands in for an object that is nothing but its attributes, or for a named tuple, a list of its items."""

    def __init__(self, kind: type, path: str) -> None:
        self.kind, self.path = kind, path
        self.state: Any = None


class Maker(type):
    """The type of what stands in for a class. Pickles call those, or their `__new__`."""

    kind: type
    path: str

    def members(cls) -> Mapping[str, Any]:
        return _attribute(cls.kind, "_member_map_") if _is_a(cls.kind, enum.Enum) else {}  # type: ignore[no-any-return]

    def named(cls, name: Any) -> Member:
        if type(name) is not str or name not in cls.members():
            raise needs_trust(f"an attribute of {cls.path}")
        return Member(cls.members()[name])


def _is_named_tuple(kind: type) -> bool:
    """As `namedtuple` or `NamedTuple` made it. A subclass of one may mean something else by its arguments."""
    bases = _of_type("__bases__", kind)
    is_direct = len(bases) == 1 and bases[0] is tuple and type(_attribute(kind, "_fields")) is tuple
    return is_direct and not _has_own(kind, "__reduce__", "__reduce_ex__", "__setstate__")


def _make(maker: Maker, *arguments: Any) -> Member | Record:
    if _is_named_tuple(maker.kind):
        record = Record(maker.kind, maker.path)
        record.state = list(arguments)
        return record
    if not _is_a(maker.kind, enum.Enum):
        if arguments:
            raise needs_trust(f"a call of {maker.path}")
        return Record(maker.kind, maker.path)
    for member in maker.members().values():
        if len(arguments) == 1 and _is_same(arguments[0], (_fields_of(member) or {}).get("_value_", _MISSING)):
            return Member(member)
    raise needs_trust(f"a value of {maker.path} that is not plain data, or that no member has")


def _has_field_list(kind: type) -> bool:
    """A frozen dataclass with slots pickles its values as a list, through functions that `dataclasses` adds."""
    setter = _attribute(kind, "__setstate__")
    return type(setter) is types.FunctionType and setter.__globals__ is vars(dataclasses)


def _blank(kind: Any) -> Any:
    return (types.SimpleNamespace if _is_a(kind, types.SimpleNamespace) else object).__new__(kind)


def _is_record(kind: type) -> bool:
    bases = (types.SimpleNamespace, _imported("argparse", "Namespace"))
    if _owner(kind, "__dataclass_fields__") is None and not any(_is_a(kind, each) for each in bases):
        return False
    # With these, the saved state may mean something other than the attributes.
    if _has_own(kind, "__reduce__", "__reduce_ex__") or (
        _has_own(kind, "__setstate__") and not _has_field_list(kind)
    ):
        return False
    try:
        _blank(kind)
    except TypeError:  # it is a dict or the like as well
        return False
    return True


def stand_in(module: str, name: str) -> Maker:
    """For the class that a pickle names; refused unless its objects can be rebuilt."""
    kind, path = _imported(module, name), f"{module}.{name}"
    if (
        not _is_a(type(kind), type)
        or type(type(kind)) is not type
        or _has_own(type(kind), *_IMPLICIT_ON_CLASSES)
        or _has_own(kind, *_IMPLICIT)
        or not (_is_a(kind, enum.Enum) or _is_named_tuple(kind) or _is_record(kind))
    ):
        hint = "" if module in sys.modules else " (a dataclass or an enum loads once its module is imported)"
        raise needs_trust(f"a reference to {path}{hint}")
    return Maker("StandIn", (), {"kind": kind, "path": path, "__new__": _make})


def _fill(instance: Any, path: str, state: Any) -> None:
    kind = type(instance)
    if _has_field_list(kind):
        state = (
            None,
            dict(zip([each.name for each in dataclasses.fields(kind)], _exactly(list, state), strict=True)),
        )
    attributes, slots = state if type(state) is tuple else (state, None)
    for is_slot, part in enumerate((attributes, slots)):
        for name, value in ({} if part is None else _exactly(dict, part)).items():
            slot = _attribute(kind, _exactly(str, name))
            if is_slot and type(slot) is types.MemberDescriptorType:
                slot.__set__(instance, value)
            elif (fields := _fields_of(instance)) is not None and not (is_slot and slot is not _MISSING):
                fields[name] = value
            else:
                raise needs_trust(f"an object of the class {path}, which sets {name!r:.40} by code of its own")


def _exactly(kind: type, node: Any) -> Any:
    if type(node) is not kind:
        raise Refusal(f"it is damaged: an object's state has something else in place of a {kind.__name__}")
    return node


class _Finisher:
    def __init__(self) -> None:
        self._made: dict[int, Any] = {}

    def _key(self, node: Any, depth: int) -> Any:
        """Putting an object into a set or a dict hashes and compares it."""
        made, parts = self.visit(node, depth), [node]
        while parts:
            part = parts.pop()
            if type(part) in (tuple, frozenset):
                parts += part
            elif type(part) in (Record, Member):
                kind = part.kind if type(part) is Record else type(part.member)
                if _has_own(kind, "__hash__", "__eq__") or (type(part) is Record and _is_a(kind, tuple)):
                    raise needs_trust("a key that is hashed by code of its own")
        return made

    def visit(self, node: Any, depth: int) -> Any:
        kind = type(node)
        if id(node) in self._made:
            return self._made[id(node)]
        if kind is Member:
            return node.member
        if kind is Maker:
            raise needs_trust(f"the class {node.path} itself")
        if kind is not Record and kind not in _CONTAINERS:
            return node
        if depth >= MAX_DEPTH:
            raise too_deep()
        made: Any
        if kind is Record and _is_a(node.kind, tuple):
            items = [self.visit(each, depth + 1) for each in _exactly(list, node.state)]
            if len(items) != len(_attribute(node.kind, "_fields")):
                raise Refusal(f"it holds a {node.path} of {len(items)} items, which does not fit that class")
            made = tuple.__new__(node.kind, items)
        elif kind is Record:  # it is there before its attributes, which may lead back to it
            made = self._made[id(node)] = _blank(node.kind)
            _fill(made, node.path, self.visit(node.state, depth + 1))
        elif kind is tuple:
            made = tuple([self.visit(each, depth + 1) for each in node])
        elif kind in (set, frozenset):
            made = kind([self._key(each, depth + 1) for each in node])
        else:
            made = self._made[id(node)] = node.copy()
            made.clear()
            if kind in (list, collections.deque):
                made.extend([self.visit(each, depth + 1) for each in node])
            else:
                for key, each in node.items():
                    made[self._key(key, depth + 1)] = self.visit(each, depth + 1)
        return self._made.setdefault(id(node), made)


_CONTAINERS = (
    *(tuple, list, set, frozenset, dict),
    *(collections.deque, collections.OrderedDict, collections.defaultdict, collections.Counter),
)


def finished(tree: Any) -> Any:
    """`tree` with the real objects in place of their stand-ins."""
    return _Finisher().visit(tree, 0)
