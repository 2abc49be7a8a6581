"""Run by its path, so that real Paddle's interpreter needs no paddle_jax."""

import importlib
import os
import sys
import types

if __name__ == "__main__":
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [each for each in sys.path if os.path.realpath(each) != os.path.realpath(folder)]
    package = sys.modules["_paddle_jax_probe"] = types.ModuleType("_paddle_jax_probe")
    package.__path__ = [folder]
    importlib.import_module("_paddle_jax_probe.start").main(sys.argv[1])
