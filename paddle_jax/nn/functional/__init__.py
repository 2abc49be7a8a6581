"""The functions behind the layers."""

from . import flash_attention
from .attention import *
from .convolution import *
from .normalization import *
