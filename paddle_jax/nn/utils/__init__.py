"""Tools that act on a layer's parameters or their gradients."""

from ... import _lazy
from ._parameters import clip_grad_norm_, clip_grad_value_, parameters_to_vector, vector_to_parameters
from ._reparametrize import remove_weight_norm, spectral_norm, weight_norm

globals()["__all__"] = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
