# Written by `python -m tests.api.stubs`.
from paddle import Tensor
from paddle.nn import Layer as _Layer
from paddle.nn import functional
from paddle.nn import initializer
from typing import Any
from typing import overload
from paddle.nn import BiRNN as BiRNN
from paddle.nn import GRU as GRU
from paddle.nn import GRUCell as GRUCell
from paddle.nn import LSTM as LSTM
from paddle.nn import LSTMCell as LSTMCell
from paddle.nn import Layer as Layer
from paddle.nn import LayerList as LayerList
from paddle.nn import RNN as RNN
from paddle.nn import RNNCellBase as RNNCellBase
from paddle.nn import SimpleRNN as SimpleRNN
from paddle.nn import SimpleRNNCell as SimpleRNNCell
from paddle.static import Variable as Variable
from paddle import _C_ops as _C_ops
from paddle import _legacy_C_ops as _legacy_C_ops
def birnn(cell_fw: _Layer, cell_bw: _Layer, inputs: Any, initial_states: Any = None, sequence_length: Tensor | None = None, time_major: bool = False, **kwargs: Any) -> tuple[Any, Any]: 'What `nn.BiRNN` computes.'
from paddle.nn.clip import check_type as check_type
from paddle.fft import check_variable_and_dtype as check_variable_and_dtype
def concat_states(states: Any, bidirectional: bool = False, state_components: int = 1) -> Any: 'The inverse of `split_states`.'
from paddle.base import core as core
from paddle.static import default_startup_program as default_startup_program
from paddle import framework as framework
from paddle import in_dynamic_mode as in_dynamic_mode
from paddle.fft import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from paddle.framework import in_pir_mode as in_pir_mode
paddle: Any
from paddle.static import program_guard as program_guard
def rnn(cell: _Layer, inputs: Any, initial_states: Any = None, sequence_length: Tensor | None = None, time_major: bool = False, is_reverse: bool = False, **kwargs: Any) -> tuple[Any, Any]: 'What `nn.RNN` computes.'
def split_states(states: Any, bidirectional: bool = False, state_components: int = 1) -> list[Any]: 'From `[layers * directions, batch, size]` to one state for each layer, or a pair of them.'
F = functional
I = initializer
