"""Ways to give a parameter its first value. Calling one on an existing tensor fills it again."""

from ... import _lazy
from ._base import Initializer, calculate_gain, set_global_initializer
from ._fixed import Assign, Bilinear, Constant, ConstantInitializer, Dirac, NumpyArrayInitializer
from ._random import (
    KaimingNormal,
    KaimingUniform,
    MSRAInitializer,
    Normal,
    NormalInitializer,
    Orthogonal,
    TruncatedNormal,
    TruncatedNormalInitializer,
    Uniform,
    UniformInitializer,
    XavierInitializer,
    XavierNormal,
    XavierUniform,
)

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
