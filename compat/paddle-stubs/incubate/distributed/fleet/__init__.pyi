# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Mapping
from typing import Any
from typing import overload
from . import fleet_util as fleet_util
from . import utils as utils
def recompute_hybrid(ctx: Mapping[str, Any], function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any: '`recompute` under model parallelism. Inputs stay whole, whatever `ctx` asks.'
def recompute_sequential(ctx: Mapping[str, Any], functions: Any, *args: Any, **kwargs: Any) -> Any: 'Run `functions` in turn, in `ctx["segments"]` parts. All parts but the last are recomputed.'
