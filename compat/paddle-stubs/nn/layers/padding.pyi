# Written by tools/make_stubs.py.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.nn.layers.padding import CircularPad1D as CircularPad1D
from paddle_jax.nn.layers.padding import CircularPad1D as _CircularPad1d
CircularPad1d = _CircularPad1d
from paddle_jax.nn.layers.padding import CircularPad2D as CircularPad2D
from paddle_jax.nn.layers.padding import CircularPad2D as _CircularPad2d
CircularPad2d = _CircularPad2d
from paddle_jax.nn.layers.padding import CircularPad3D as CircularPad3D
from paddle_jax.nn.layers.padding import CircularPad3D as _CircularPad3d
CircularPad3d = _CircularPad3d
from paddle_jax.nn.layers.padding import ConstantPad1D as ConstantPad1D
from paddle_jax.nn.layers.padding import ConstantPad1D as _ConstantPad1d
ConstantPad1d = _ConstantPad1d
from paddle_jax.nn.layers.padding import ConstantPad2D as ConstantPad2D
from paddle_jax.nn.layers.padding import ConstantPad2D as _ConstantPad2d
ConstantPad2d = _ConstantPad2d
from paddle_jax.nn.layers.padding import ConstantPad3D as ConstantPad3D
from paddle_jax.nn.layers.padding import ConstantPad3D as _ConstantPad3d
ConstantPad3d = _ConstantPad3d
from paddle_jax.nn.layers.padding import Pad1D as Pad1D
from paddle_jax.nn.layers.padding import Pad2D as Pad2D
from paddle_jax.nn.layers.padding import Pad3D as Pad3D
from paddle_jax.nn.layers.padding import ReflectionPad1D as ReflectionPad1D
from paddle_jax.nn.layers.padding import ReflectionPad1D as _ReflectionPad1d
ReflectionPad1d = _ReflectionPad1d
from paddle_jax.nn.layers.padding import ReflectionPad2D as ReflectionPad2D
from paddle_jax.nn.layers.padding import ReflectionPad2D as _ReflectionPad2d
ReflectionPad2d = _ReflectionPad2d
from paddle_jax.nn.layers.padding import ReflectionPad3D as ReflectionPad3D
from paddle_jax.nn.layers.padding import ReflectionPad3D as _ReflectionPad3d
ReflectionPad3d = _ReflectionPad3d
from paddle_jax.nn.layers.padding import ReplicationPad1D as ReplicationPad1D
from paddle_jax.nn.layers.padding import ReplicationPad1D as _ReplicationPad1d
ReplicationPad1d = _ReplicationPad1d
from paddle_jax.nn.layers.padding import ReplicationPad2D as ReplicationPad2D
from paddle_jax.nn.layers.padding import ReplicationPad2D as _ReplicationPad2d
ReplicationPad2d = _ReplicationPad2d
from paddle_jax.nn.layers.padding import ReplicationPad3D as ReplicationPad3D
from paddle_jax.nn.layers.padding import ReplicationPad3D as _ReplicationPad3d
ReplicationPad3d = _ReplicationPad3d
from paddle_jax.nn.layers.padding import ZeroPad1D as ZeroPad1D
from paddle_jax.nn.layers.padding import ZeroPad1D as _ZeroPad1d
ZeroPad1d = _ZeroPad1d
from paddle_jax.nn.layers.padding import ZeroPad2D as ZeroPad2D
from paddle_jax.nn.layers.padding import ZeroPad2D as _ZeroPad2d
ZeroPad2d = _ZeroPad2d
from paddle_jax.nn.layers.padding import ZeroPad3D as ZeroPad3D
from paddle_jax.nn.layers.padding import ZeroPad3D as _ZeroPad3d
ZeroPad3d = _ZeroPad3d
def __getattr__(name: str) -> Any: ...
