"""Runs a rank's script. Started by its path, so that the script is the first to import paddle or JAX.

A process in a job waits for the others as it exits. After `sys.exit(1)` they may be waiting for it in turn, and
no exit handler can see the status, so it is caught here.
"""

import os
import runpy
import sys


def main() -> None:
    del sys.argv[0]
    sys.path.insert(0, os.path.dirname(os.path.realpath(sys.argv[0])))
    own_id = os.getpid()
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as request:
        job = sys.modules.get("paddle_jax.distributed._job")
        if not request.code or job is None or os.getpid() != own_id or not job.has_joined():
            raise
        if not isinstance(request.code, int):
            print(request.code, file=sys.stderr)
        job.exit_at_once(request.code if isinstance(request.code, int) else 1)


if __name__ == "__main__":
    main()
