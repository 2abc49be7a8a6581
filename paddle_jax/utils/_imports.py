"""Optional dependencies."""

import importlib
from types import ModuleType

_DISTRIBUTIONS = {"cv2": "opencv-python", "PIL": "pillow", "sklearn": "scikit-learn", "yaml": "pyyaml"}


def try_import(module_name: str, err_msg: str | None = None) -> ModuleType:
    """Import a module, or raise an ImportError that says what to install.

    Args:
        module_name: As `import` would take it.
        err_msg: A message to raise instead.

    Example:
        >>> paddle.utils.try_import("math").sqrt(4)
        2.0
    """
    try:
        return importlib.import_module(module_name)
    except ImportError as error:
        top = module_name.partition(".")[0]
        advice = f"Failed importing {module_name}; try `pip install {_DISTRIBUTIONS.get(top, top)}`."
        raise ImportError(err_msg or advice) from error
