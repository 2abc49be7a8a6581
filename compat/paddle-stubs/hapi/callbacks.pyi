# Written by `python -m tests.api.stubs`.
from collections.abc import Mapping
from collections.abc import Sequence
from typing import Any
from typing import overload
from paddle.callbacks import Callback as Callback
class CallbackList:
    "The user's callbacks, and a default one of each standard kind that they leave out."
    callbacks: Any
    def __init__(self, callbacks: Any, model: Any, params: Mapping[str, Any], log_freq: int = 1, save_freq: int = 1, save_dir: Any = None) -> None: ...
    def notify(self, event: str, *args: Any) -> None: ...
from paddle.callbacks import EarlyStopping as EarlyStopping
from paddle.callbacks import LRScheduler as LRScheduler
from paddle.callbacks import ModelCheckpoint as ModelCheckpoint
from paddle.callbacks import ProgBarLogger as ProgBarLogger
class ProgressBar:
    'Reports a pass over `num` steps: as a bar that is drawn again (`verbose=1`), or a line each time (2).\n\nIn a notebook both are a live bar.'
    _num: Any
    _verbose: Any
    def __init__(self, num: int | None = None, verbose: int = 1) -> None: ...
    def update(self, current_num: int, values: Sequence[Sequence] = ..., last: bool = False) -> None: ...
from paddle.callbacks import ReduceLROnPlateau as ReduceLROnPlateau
from paddle.callbacks import VisualDL as VisualDL
from paddle.callbacks import WandbCallback as WandbCallback
paddle: Any
from paddle.utils import try_import as try_import
