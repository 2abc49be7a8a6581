# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from typing import Any
from typing import overload
from paddle import atleast_1d as atleast_1d
from paddle import atleast_2d as atleast_2d
from paddle import atleast_3d as atleast_3d
from paddle import broadcast_shapes as broadcast_shapes
from paddle import einsum as einsum
from paddle import meshgrid as meshgrid
def norm(x: Tensor, p: Any = None, axis: Any = None, keepdim: bool = False, out: Tensor | None = None, dtype: Any = None, name: str | None = None, *, dim: Any = ..., keepdims: bool = ...) -> Tensor: '`matrix_norm` over exactly two axes, else `vector_norm`. The default order is 2 for both.\n\nArgs:\n    p: A number, `inf`, "fro" or "nuc". Over two axes 2 is the largest singular value; write "fro" for the root\n        of the sum of squares.\n    axis: An int or a list of axes of `x` to reduce; by default all, which gives a 0-D tensor.\n    keepdim: Keep each reduced axis, with size 1.\n    out: A tensor to write the result to.\n    dtype: What to cast `x` to first.\n\nExample:\n    >>> paddle.norm(paddle.to_tensor([3.0, 4.0])).item()\n    5.0'
from paddle.compat import split as split
from paddle import unique_consecutive as unique_consecutive
