"""Paddle 3.3.1's public names and its modules, and how a name is looked up here."""

import importlib
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
PADDLE_NAMES = (HERE / "paddle_names.txt").read_text().split()
PADDLE_MODULES = (HERE / "paddle_modules.txt").read_text().split()
MISSING = object()
# Files that divide a public namespace by topic. They are private, except where Paddle has the same path.
TOPIC_FILES = ("paddle.ops", "paddle.nn.layers", "paddle.nn.functional", "paddle.nn.quant.functional")


def is_private(module):
    is_topic = any(f"{module}.".startswith(f"{each}.") for each in TOPIC_FILES)
    return "._" in module or (is_topic and module not in PADDLE_MODULES)


def resolve(name):
    """What `from a.b import c`, or an attribute of a class, gives for "a.b.c"; or MISSING."""
    owner, _, last = name.rpartition(".")
    for find in (
        lambda: getattr(importlib.import_module(owner), last),
        lambda: getattr(resolve(owner), last),
        lambda: importlib.import_module(name),
    )[0 if owner else 2 :]:
        try:
            return find()
        except (ImportError, AttributeError):
            continue
    return MISSING
