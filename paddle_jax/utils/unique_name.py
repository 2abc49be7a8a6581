"""The counters behind generated names such as `linear_0.w_0`."""

from typing import Any

from .._core.base import names
from .._core.base.names import UniqueNameGenerator, generate, guard

__all__ = ["UniqueNameGenerator", "generate", "guard", "switch"]
generate_with_ignorable_key = generate


def switch(
    new_generator: UniqueNameGenerator | None = None, new_para_name_checker: Any = None
) -> tuple[UniqueNameGenerator, None]:
    """Count with another generator, or afresh; returns the one so far. The names in use go with a generator."""
    return names.switch(new_generator), None
