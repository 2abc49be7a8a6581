"""The counters behind generated names such as `linear_0.w_0`."""

from .._core.names import UniqueNameGenerator, generate, guard, switch

__all__ = ["UniqueNameGenerator", "generate", "guard", "switch"]
generate_with_ignorable_key = generate
