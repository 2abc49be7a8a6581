"""Paddle's ways to build and call C++ and CUDA ops. They import, and raise when used."""

from typing import Any

from paddle_jax._unsupported import unsupported

REMEDY = "There are no C++ ops here; write the op in JAX or Pallas and wrap it with paddle_jax.interop."
CUDA_HOME = None


def _extension(name: str) -> Any:
    return unsupported(f"paddle.utils.cpp_extension.{name}", REMEDY)


BuildExtension = _extension("BuildExtension")
CppExtension = _extension("CppExtension")
CUDAExtension = _extension("CUDAExtension")
get_build_directory = _extension("get_build_directory")
load = _extension("load")
load_op_meta_info_and_register_op = _extension("load_op_meta_info_and_register_op")
parse_op_info = _extension("parse_op_info")
setup = _extension("setup")
_import_module_from_library = _extension("extension_utils._import_module_from_library")
_jit_compile = _extension("extension_utils._jit_compile")

get_include = unsupported("paddle.sysconfig.get_include", REMEDY)
get_lib = unsupported("paddle.sysconfig.get_lib", REMEDY)
