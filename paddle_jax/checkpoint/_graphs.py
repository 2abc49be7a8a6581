"""Where Programs pass between `save` and `load` and the package that knows them.

`paddle_jax.static` takes part by providing the module `_files`, with:

- `read_program(data: bytes) -> Program`, for a JSON or protobuf graph;
- `read_parameters(path, model_filename, params_filename) -> dict`, for the prefix or folder of a saved model.

A Program takes part by having `_serialized(format: str) -> bytes`.
"""

from __future__ import annotations

import importlib
import importlib.util
import os
from typing import Any

from ._errors import Refusal

_PACKAGE = "paddle_jax.static"


def _reader(what: str) -> Any:
    if importlib.util.find_spec(_PACKAGE) is None or importlib.util.find_spec(f"{_PACKAGE}._files") is None:
        raise Refusal(
            f"it is not a checkpoint of tensors; it looks like {what}, which paddle.load cannot read yet"
        )
    return importlib.import_module(f"{_PACKAGE}._files")


def recognises(head: bytes) -> bool:
    return head[:1] in (b"{", b"\x0a")


def is_program(obj: Any) -> bool:
    return hasattr(type(obj), "_serialized")


def is_saved_model(path: str, model_filename: str | None) -> bool:
    graphs = (f"{path}.json", f"{path}.pdmodel", os.path.join(path, model_filename or "__model__"))
    return any(map(os.path.isfile, graphs))


def read_program(data: bytes) -> Any:
    return _reader("a Program's graph").read_program(data)


def read_parameters(path: str, model_filename: str | None, params_filename: str | None) -> Any:
    return _reader("a saved model").read_parameters(path, model_filename, params_filename)
