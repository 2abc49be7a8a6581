# Written by `python -m tests.api.stubs`.
from . import activation as activation
from . import conv as conv
from . import norm as norm
from . import pooling as pooling
