"""Models, transforms and ops for images."""

from .. import _lazy
from . import models
from .models import *

__getattr__ = _lazy.loader(__name__)
