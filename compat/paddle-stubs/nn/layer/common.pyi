# Written by `python -m tests.api.stubs`.
from paddle.nn import functional
from typing import Any
from paddle.nn import AlphaDropout as AlphaDropout
from paddle.nn import Bilinear as Bilinear
from paddle.nn import CircularPad1D as CircularPad1D
from paddle.nn import CircularPad2D as CircularPad2D
from paddle.nn import CircularPad3D as CircularPad3D
from paddle.nn import ConstantPad1D as ConstantPad1D
from paddle.nn import ConstantPad2D as ConstantPad2D
from paddle.nn import ConstantPad3D as ConstantPad3D
from paddle.nn import CosineSimilarity as CosineSimilarity
from paddle.nn import Dropout as Dropout
from paddle.nn import Dropout2D as Dropout2D
from paddle.nn import Dropout3D as Dropout3D
from paddle.nn import Embedding as Embedding
from paddle.nn import FeatureAlphaDropout as FeatureAlphaDropout
from paddle.nn import Flatten as Flatten
from paddle.nn import Fold as Fold
from paddle.nn import Identity as Identity
from paddle.nn import Layer as Layer
from paddle.nn import Linear as Linear
from paddle.nn import Pad1D as Pad1D
from paddle.nn import Pad2D as Pad2D
from paddle.nn import Pad3D as Pad3D
from paddle.nn import ReflectionPad1D as ReflectionPad1D
from paddle.nn import ReflectionPad2D as ReflectionPad2D
from paddle.nn import ReflectionPad3D as ReflectionPad3D
from paddle.nn import ReplicationPad1D as ReplicationPad1D
from paddle.nn import ReplicationPad2D as ReplicationPad2D
from paddle.nn import ReplicationPad3D as ReplicationPad3D
from paddle.nn import Unflatten as Unflatten
from paddle.nn import Unfold as Unfold
from paddle.nn import Upsample as Upsample
from paddle.nn import UpsamplingBilinear2D as UpsamplingBilinear2D
from paddle.nn import UpsamplingNearest2D as UpsamplingNearest2D
from paddle.nn import ZeroPad1D as ZeroPad1D
from paddle.nn import ZeroPad2D as ZeroPad2D
from paddle.nn import ZeroPad3D as ZeroPad3D
from paddle import in_dynamic_mode as in_dynamic_mode
paddle: Any
F = functional
