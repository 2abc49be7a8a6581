"""`python -m paddle_jax script.py`: runs a Paddle program on JAX, even where real Paddle is installed."""

import importlib
import os
import runpy
import sys

_USAGE = "usage: python -m paddle_jax (script.py | -m module) [arguments ...]"


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"]):
        print(_USAGE)
        return
    is_module = arguments[:1] == ["-m"]
    sys.argv = arguments[is_module:]
    if not sys.argv:
        sys.exit(_USAGE)
    if not is_module and not os.path.exists(sys.argv[0]):
        sys.exit(f"paddle_jax: there is no file {sys.argv[0]!r}\n{_USAGE}")

    compat = importlib.import_module("_paddle_compat")
    compat.install()
    alias = os.path.join(compat.__path__[0], "alias")
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [alias, os.environ.get("PYTHONPATH")]))
    # multiprocessing hands `sys.path` to the processes that it spawns, in place of PYTHONPATH.
    sys.path.insert(1, alias)
    if is_module:
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        if not sys.flags.safe_path:
            sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
        runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main(sys.argv[1:])
