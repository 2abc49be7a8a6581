"""The built-in layers, one file per family. Private: their public names are in `nn`.

A pickled Layer names its file here, so a class that moves must stay importable from the old one.
"""

from ... import _lazy
from .activations import *
from .attention import *
from .cells import *
from .containers import *
from .convolution import *
from .decoding import *
from .dense import *
from .dropouts import *
from .images import *
from .losses import *
from .many_class_losses import *
from .normalization import *
from .padding import *
from .pooling import *
from .recurrent import *
from .sized_pooling import *
from .transformer import *

globals()["__all__"] = _lazy.exports(globals())
