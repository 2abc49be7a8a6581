# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import attention as attention
from . import clip as clip
from . import functional as functional
from . import init as init
from . import initializer as initializer
from . import quant as quant
from . import utils as utils
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool1D as AdaptiveAvgPool1D
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool1D as _AdaptiveAvgPool1d
AdaptiveAvgPool1d = _AdaptiveAvgPool1d
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool2D as AdaptiveAvgPool2D
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool2D as _AdaptiveAvgPool2d
AdaptiveAvgPool2d = _AdaptiveAvgPool2d
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool3D as AdaptiveAvgPool3D
from paddle_jax.nn.layers.sized_pooling import AdaptiveAvgPool3D as _AdaptiveAvgPool3d
AdaptiveAvgPool3d = _AdaptiveAvgPool3d
from paddle_jax.nn.layers.many_class_losses import AdaptiveLogSoftmaxWithLoss as AdaptiveLogSoftmaxWithLoss
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool1D as AdaptiveMaxPool1D
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool1D as _AdaptiveMaxPool1d
AdaptiveMaxPool1d = _AdaptiveMaxPool1d
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool2D as AdaptiveMaxPool2D
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool2D as _AdaptiveMaxPool2d
AdaptiveMaxPool2d = _AdaptiveMaxPool2d
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool3D as AdaptiveMaxPool3D
from paddle_jax.nn.layers.sized_pooling import AdaptiveMaxPool3D as _AdaptiveMaxPool3d
AdaptiveMaxPool3d = _AdaptiveMaxPool3d
from paddle_jax.nn.layers.dropouts import AlphaDropout as AlphaDropout
from paddle_jax.nn.layers.pooling import AvgPool1D as AvgPool1D
from paddle_jax.nn.layers.pooling import AvgPool2D as AvgPool2D
from paddle_jax.nn.layers.pooling import AvgPool3D as AvgPool3D
from paddle_jax.nn.layers.losses import BCELoss as BCELoss
from paddle_jax.nn.layers.losses import BCEWithLogitsLoss as BCEWithLogitsLoss
from paddle_jax.nn.layers.normalization import BatchNorm as BatchNorm
from paddle_jax.nn.layers.normalization import BatchNorm1D as BatchNorm1D
from paddle_jax.nn.layers.normalization import BatchNorm2D as BatchNorm2D
from paddle_jax.nn.layers.normalization import BatchNorm3D as BatchNorm3D
from paddle_jax.nn.layers.decoding import BeamSearchDecoder as BeamSearchDecoder
from paddle_jax.nn.layers.recurrent import BiRNN as BiRNN
from paddle_jax.nn.layers.dense import Bilinear as Bilinear
from paddle_jax.nn.layers.activations import CELU as CELU
from paddle_jax.nn.layers.losses import CTCLoss as CTCLoss
from paddle_jax.nn.layers.images import ChannelShuffle as ChannelShuffle
from paddle_jax.nn.layers.padding import CircularPad1D as CircularPad1D
from paddle_jax.nn.layers.padding import CircularPad1D as _CircularPad1d
CircularPad1d = _CircularPad1d
from paddle_jax.nn.layers.padding import CircularPad2D as CircularPad2D
from paddle_jax.nn.layers.padding import CircularPad2D as _CircularPad2d
CircularPad2d = _CircularPad2d
from paddle_jax.nn.layers.padding import CircularPad3D as CircularPad3D
from paddle_jax.nn.layers.padding import CircularPad3D as _CircularPad3d
CircularPad3d = _CircularPad3d
from paddle_jax.nn.clip import ClipGradByGlobalNorm as ClipGradByGlobalNorm
from paddle_jax.nn.clip import ClipGradByNorm as ClipGradByNorm
from paddle_jax.nn.clip import ClipGradByValue as ClipGradByValue
from paddle_jax.nn.layers.padding import ConstantPad1D as ConstantPad1D
from paddle_jax.nn.layers.padding import ConstantPad1D as _ConstantPad1d
ConstantPad1d = _ConstantPad1d
from paddle_jax.nn.layers.padding import ConstantPad2D as ConstantPad2D
from paddle_jax.nn.layers.padding import ConstantPad2D as _ConstantPad2d
ConstantPad2d = _ConstantPad2d
from paddle_jax.nn.layers.padding import ConstantPad3D as ConstantPad3D
from paddle_jax.nn.layers.padding import ConstantPad3D as _ConstantPad3d
ConstantPad3d = _ConstantPad3d
from paddle_jax.nn.layers.convolution import Conv1D as Conv1D
from paddle_jax.nn.layers.convolution import Conv1DTranspose as Conv1DTranspose
from paddle_jax.nn.layers.convolution import Conv1D as _Conv1d
Conv1d = _Conv1d
from paddle_jax.nn.layers.convolution import Conv2D as Conv2D
from paddle_jax.nn.layers.convolution import Conv2DTranspose as Conv2DTranspose
from paddle_jax.nn.layers.convolution import Conv2D as _Conv2d
Conv2d = _Conv2d
from paddle_jax.nn.layers.convolution import Conv3D as Conv3D
from paddle_jax.nn.layers.convolution import Conv3DTranspose as Conv3DTranspose
from paddle_jax.nn.layers.convolution import Conv3D as _Conv3d
Conv3d = _Conv3d
from paddle_jax.nn.layers.losses import CosineEmbeddingLoss as CosineEmbeddingLoss
from paddle_jax.nn.layers.dense import CosineSimilarity as CosineSimilarity
from paddle_jax.nn.layers.losses import CrossEntropyLoss as CrossEntropyLoss
from paddle_jax.nn.layers.dropouts import Dropout as Dropout
from paddle_jax.nn.layers.dropouts import Dropout2D as Dropout2D
from paddle_jax.nn.layers.dropouts import Dropout3D as Dropout3D
from paddle_jax.nn.layers.activations import ELU as ELU
from paddle_jax.nn.layers.dense import Embedding as Embedding
from paddle_jax.nn.layers.dropouts import FeatureAlphaDropout as FeatureAlphaDropout
from paddle_jax.nn.layers.dense import Flatten as Flatten
from paddle_jax.nn.layers.images import Fold as Fold
from paddle_jax.nn.layers.sized_pooling import FractionalMaxPool2D as FractionalMaxPool2D
from paddle_jax.nn.layers.sized_pooling import FractionalMaxPool3D as FractionalMaxPool3D
from paddle_jax.nn.layers.activations import GELU as GELU
from paddle_jax.nn.layers.activations import GLU as GLU
from paddle_jax.nn.layers.recurrent import GRU as GRU
from paddle_jax.nn.layers.cells import GRUCell as GRUCell
from paddle_jax.nn.layers.losses import GaussianNLLLoss as GaussianNLLLoss
from paddle_jax.nn.layers.normalization import GroupNorm as GroupNorm
from paddle_jax.nn.layers.many_class_losses import HSigmoidLoss as HSigmoidLoss
from paddle_jax.nn.layers.activations import Hardshrink as Hardshrink
from paddle_jax.nn.layers.activations import Hardsigmoid as Hardsigmoid
from paddle_jax.nn.layers.activations import Hardswish as Hardswish
from paddle_jax.nn.layers.activations import Hardtanh as Hardtanh
from paddle_jax.nn.layers.losses import HingeEmbeddingLoss as HingeEmbeddingLoss
from paddle_jax.nn.layers.losses import SmoothL1Loss as _HuberLoss
HuberLoss = _HuberLoss
from paddle_jax.nn.layers.dense import Identity as Identity
from paddle_jax.nn.layers.normalization import InstanceNorm1D as InstanceNorm1D
from paddle_jax.nn.layers.normalization import InstanceNorm2D as InstanceNorm2D
from paddle_jax.nn.layers.normalization import InstanceNorm3D as InstanceNorm3D
from paddle_jax.nn.layers.losses import KLDivLoss as KLDivLoss
from paddle_jax.nn.layers.losses import L1Loss as L1Loss
from paddle_jax.nn.layers.pooling import LPPool1D as LPPool1D
from paddle_jax.nn.layers.pooling import LPPool1D as _LPPool1d
LPPool1d = _LPPool1d
from paddle_jax.nn.layers.pooling import LPPool2D as LPPool2D
from paddle_jax.nn.layers.pooling import LPPool2D as _LPPool2d
LPPool2d = _LPPool2d
from paddle_jax.nn.layers.recurrent import LSTM as LSTM
from paddle_jax.nn.layers.cells import LSTMCell as LSTMCell
from paddle_jax.nn._layer import Layer as Layer
from paddle_jax.nn.layers.containers import LayerDict as LayerDict
from paddle_jax.nn.layers.containers import LayerList as LayerList
from paddle_jax.nn.layers.normalization import LayerNorm as LayerNorm
from paddle_jax.nn.layers.activations import LeakyReLU as LeakyReLU
from paddle_jax.nn.layers.dense import Linear as Linear
from paddle_jax.nn.layers.normalization import LocalResponseNorm as LocalResponseNorm
from paddle_jax.nn.layers.activations import LogSigmoid as LogSigmoid
from paddle_jax.nn.layers.activations import LogSoftmax as LogSoftmax
from paddle_jax.nn.layers.losses import MSELoss as MSELoss
from paddle_jax.nn.layers.losses import MarginRankingLoss as MarginRankingLoss
from paddle_jax.nn.layers.pooling import MaxPool1D as MaxPool1D
from paddle_jax.nn.layers.pooling import MaxPool2D as MaxPool2D
from paddle_jax.nn.layers.pooling import MaxPool3D as MaxPool3D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool1D as MaxUnPool1D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool2D as MaxUnPool2D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool3D as MaxUnPool3D
from paddle_jax.nn.layers.sized_pooling import MaxUnPool1D as _MaxUnpool1d
MaxUnpool1d = _MaxUnpool1d
from paddle_jax.nn.layers.sized_pooling import MaxUnPool2D as _MaxUnpool2d
MaxUnpool2d = _MaxUnpool2d
from paddle_jax.nn.layers.sized_pooling import MaxUnPool3D as _MaxUnpool3d
MaxUnpool3d = _MaxUnpool3d
from paddle_jax.nn.layers.activations import Maxout as Maxout
from paddle_jax.nn.layers.activations import Mish as Mish
from paddle_jax.nn._layer import Layer as _Module
Module = _Module
from paddle_jax.nn.layers.containers import LayerDict as _ModuleDict
ModuleDict = _ModuleDict
from paddle_jax.nn.layers.containers import LayerList as _ModuleList
ModuleList = _ModuleList
from paddle_jax.nn.layers.attention import MultiHeadAttention as MultiHeadAttention
from paddle_jax.nn.layers.losses import MultiLabelMarginLoss as MultiLabelMarginLoss
from paddle_jax.nn.layers.losses import MultiLabelSoftMarginLoss as MultiLabelSoftMarginLoss
from paddle_jax.nn.layers.losses import MultiMarginLoss as MultiMarginLoss
from paddle_jax.nn.layers.losses import NLLLoss as NLLLoss
from paddle_jax.nn.layers.activations import PReLU as PReLU
from paddle_jax.nn.layers.padding import Pad1D as Pad1D
from paddle_jax.nn.layers.padding import Pad2D as Pad2D
from paddle_jax.nn.layers.padding import Pad3D as Pad3D
from paddle_jax.nn.layers.dense import PairwiseDistance as PairwiseDistance
from paddle_jax.nn._parameter import ParamAttr as ParamAttr
from paddle_jax.nn._parameter import EagerParamBase as _Parameter
Parameter = _Parameter
from paddle_jax.nn.layers.containers import ParameterDict as ParameterDict
from paddle_jax.nn.layers.containers import ParameterList as ParameterList
from paddle_jax.nn.layers.images import PixelShuffle as PixelShuffle
from paddle_jax.nn.layers.images import PixelUnshuffle as PixelUnshuffle
from paddle_jax.nn.layers.losses import PoissonNLLLoss as PoissonNLLLoss
from paddle_jax.nn.layers.recurrent import RNN as RNN
from paddle_jax.nn.layers.cells import RNNCellBase as RNNCellBase
from paddle_jax.nn.layers.losses import RNNTLoss as RNNTLoss
from paddle_jax.nn.layers.activations import RReLU as RReLU
from paddle_jax.nn.layers.activations import ReLU as ReLU
from paddle_jax.nn.layers.activations import ReLU6 as ReLU6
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
from paddle_jax.nn.layers.activations import SELU as SELU
from paddle_jax.nn.layers.containers import Sequential as Sequential
from paddle_jax.nn.layers.activations import Silu as _SiLU
SiLU = _SiLU
from paddle_jax.nn.layers.activations import Sigmoid as Sigmoid
from paddle_jax.nn.layers.activations import Silu as Silu
from paddle_jax.nn.layers.recurrent import SimpleRNN as SimpleRNN
from paddle_jax.nn.layers.cells import SimpleRNNCell as SimpleRNNCell
from paddle_jax.nn.layers.losses import SmoothL1Loss as SmoothL1Loss
from paddle_jax.nn.layers.losses import SoftMarginLoss as SoftMarginLoss
from paddle_jax.nn.layers.activations import Softmax as Softmax
from paddle_jax.nn.layers.activations import Softmax2D as Softmax2D
from paddle_jax.nn.layers.activations import Softplus as Softplus
from paddle_jax.nn.layers.activations import Softshrink as Softshrink
from paddle_jax.nn.layers.activations import Softsign as Softsign
from paddle_jax.nn.layers.normalization import SpectralNorm as SpectralNorm
from paddle_jax.nn.layers.activations import Swish as Swish
from paddle_jax.nn.layers.normalization import SyncBatchNorm as SyncBatchNorm
from paddle_jax.nn.layers.activations import Tanh as Tanh
from paddle_jax.nn.layers.activations import Tanhshrink as Tanhshrink
from paddle_jax.nn.layers.activations import ThresholdedReLU as ThresholdedReLU
from paddle_jax.nn.layers.transformer import Transformer as Transformer
from paddle_jax.nn.layers.transformer import TransformerDecoder as TransformerDecoder
from paddle_jax.nn.layers.transformer import TransformerDecoderLayer as TransformerDecoderLayer
from paddle_jax.nn.layers.transformer import TransformerEncoder as TransformerEncoder
from paddle_jax.nn.layers.transformer import TransformerEncoderLayer as TransformerEncoderLayer
from paddle_jax.nn.layers.losses import TripletMarginLoss as TripletMarginLoss
from paddle_jax.nn.layers.losses import TripletMarginWithDistanceLoss as TripletMarginWithDistanceLoss
from paddle_jax.nn.layers.dense import Unflatten as Unflatten
from paddle_jax.nn.layers.images import Unfold as Unfold
from paddle_jax.nn.layers.images import Upsample as Upsample
from paddle_jax.nn.layers.images import UpsamplingBilinear2D as UpsamplingBilinear2D
from paddle_jax.nn.layers.images import UpsamplingBilinear2D as _UpsamplingBilinear2d
UpsamplingBilinear2d = _UpsamplingBilinear2d
from paddle_jax.nn.layers.images import UpsamplingNearest2D as UpsamplingNearest2D
from paddle_jax.nn.layers.images import UpsamplingNearest2D as _UpsamplingNearest2d
UpsamplingNearest2d = _UpsamplingNearest2d
from paddle_jax.nn.layers.padding import ZeroPad1D as ZeroPad1D
from paddle_jax.nn.layers.padding import ZeroPad1D as _ZeroPad1d
ZeroPad1d = _ZeroPad1d
from paddle_jax.nn.layers.padding import ZeroPad2D as ZeroPad2D
from paddle_jax.nn.layers.padding import ZeroPad2D as _ZeroPad2d
ZeroPad2d = _ZeroPad2d
from paddle_jax.nn.layers.padding import ZeroPad3D as ZeroPad3D
from paddle_jax.nn.layers.padding import ZeroPad3D as _ZeroPad3d
ZeroPad3d = _ZeroPad3d
from paddle_jax.nn._parameter import create_parameter as create_parameter
from paddle_jax.nn.layers.decoding import dynamic_decode as dynamic_decode
from paddle_jax.nn.utils._reparametrize import spectral_norm as spectral_norm
def __getattr__(name: str) -> Any: ...
