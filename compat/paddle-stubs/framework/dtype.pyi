# Written by `python -m tests.api.stubs`.
from paddle import dtype as _dtype
from paddle._unnamed import VarType
from typing import Any
from paddle.common_ops_import import VarDesc as VarDesc
bfloat16: _dtype
bool: _dtype
cdouble: _dtype
cfloat: _dtype
complex128: _dtype
complex64: _dtype
double: _dtype
from paddle import dtype as dtype
from paddle import finfo as finfo
float: _dtype
float16: _dtype
float32: _dtype
float64: _dtype
float8_e4m3fn: _dtype
float8_e5m2: _dtype
from paddle.base import framework as framework
half: _dtype
from paddle import iinfo as iinfo
int: _dtype
int16: _dtype
int32: _dtype
int64: _dtype
int8: _dtype
long: _dtype
paddle: Any
pstring: VarType
raw: VarType
short: _dtype
uint16: _dtype
uint32: _dtype
uint64: _dtype
uint8: _dtype
DataType = _dtype
