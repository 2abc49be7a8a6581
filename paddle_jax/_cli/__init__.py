"""The `paddle-jax` command. Each module in `_COMMANDS` adds its subcommands with `add_commands`."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from .._version import __version__
from . import check, checkpoints, compare, info, install

_COMMANDS = (check, compare, info, install, checkpoints)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="paddle-jax", description="Tools for Paddle programs on JAX.")
    parser.add_argument("--version", action="version", version=f"paddle-jax {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for module in _COMMANDS:
        module.add_commands(commands)
    options = parser.parse_args(arguments)
    try:
        return options.run(options) or 0
    except BrokenPipeError:  # as in `paddle-jax inspect file | head`
        return 0
    except (ValueError, TypeError, OSError, NotImplementedError, AssertionError) as error:
        print(f"paddle-jax {options.command}: {error}", *getattr(error, "__notes__", ()), file=sys.stderr)
        return 1
