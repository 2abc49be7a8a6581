# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from typing import Any
from typing import overload
def export(layer: Any, path: Any, input_spec: Any = None, opset_version: int = 9, **configs: Any) -> None: 'Write a Layer in `eval()` mode, or a function, to `<path>.onnx`. Sizes that are None stay free.\n\nThe model has opset 17, unless another than the default is asked for and ONNX can convert it to that.\n`output_spec` lists the positions of the outputs to keep. Above 2 GiB the weights go to `<path>.onnx.data`.'
def program_to_onnx(program: Any, persistables: Any, feeds: Sequence[Tensor | str] | None = None, fetches: Sequence[Tensor | str] | None = None, opset_version: int = 9) -> bytes: 'A Program as a serialized ONNX model, by default from `program.feeds` to `program.fetches`.\n\n`persistables` is a dict or Scope of tensors. Inputs and outputs keep their order and names, but an output\nwhose name is taken gets an underscore. Ops that have no ONNX form are listed in one NotImplementedError.'
