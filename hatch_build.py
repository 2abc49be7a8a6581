"""Adds to the wheel two trees for editors, both of which follow from `compat/paddle-stubs`."""

import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def derived_files(root):
    yield "paddle_jax-stubs/py.typed", "partial\n"
    for stub in sorted((root / "compat/paddle-stubs").rglob("*.pyi")):
        path = stub.relative_to(root / "compat/paddle-stubs")
        parts = [part for part in path.with_suffix("").parts if part != "__init__"]
        # Pyright warns of each import that has a stub and no source. `paddle_jax.pth` puts this folder on the
        # path after the one with `paddle.py` and perhaps real Paddle, so Python never gets here.
        text = "" if parts else (root / "compat/paddle.py").read_text()
        yield f"_paddle_compat/for_editors/paddle/{path.with_suffix('.py').as_posix()}", text
        # `paddle_jax.nn.Layer` is `paddle.nn.Layer`, and must be so for a type checker too.
        source = root.joinpath("paddle_jax", *parts)
        if source.is_dir() or source.with_suffix(".py").exists():
            twin = source / "__init__.pyi" if source.is_dir() else source.with_suffix(".pyi")
            text = f"from {'.'.join(['paddle', *parts])} import *\n" + "__version__: str\n" * (not parts)
            yield f"paddle_jax-stubs/{twin.relative_to(root / 'paddle_jax').as_posix()}", text


class Hook(BuildHookInterface):
    def initialize(self, version, build_data):
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable":  # whoever works on the sources wants to see those
            return
        for number, (path, text) in enumerate(derived_files(Path(self.root))):
            Path(self._folder.name, str(number)).write_text(text)
            build_data["force_include"][str(Path(self._folder.name, str(number)))] = path

    def finalize(self, version, build_data, artifact_path):
        self._folder.cleanup()
