"""Paddle names that make no sense on JAX. They import, so that libraries load, and raise when used."""

from typing import Any, NoReturn


class Unsupported:
    """The base of every such name. It is a class, so that a library can subclass it or test for it."""

    reason: str

    def __new__(cls, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError(cls.reason)


def unsupported(name: str, remedy: str) -> Any:
    """A stand-in for the function or class with the full dotted `name`. `remedy` is a sentence."""
    module, _, short = name.rpartition(".")
    reason = f"`{name}` is not supported by paddle_jax. {remedy}"
    return type(short, (Unsupported,), {"reason": reason, "__doc__": reason, "__module__": module})
