"""Functions of tensors, one file per topic. Everything here is exported from the top level."""

from . import access, history
from .arithmetic import *
from .construction import *
from .reshaping import *
