"""Runs a rank's script. Started by its path, so that the script is the first to import paddle or JAX.

A process in a job waits for the others as it exits. After `sys.exit(1)` they may be waiting for it in turn, and
no exit handler can see the status, so it is caught here.
"""

import os
import runpy
import sys


def _exit(status: int) -> None:
    job = sys.modules.get("paddle_jax.distributed._job")
    if job is not None and job.has_joined():
        job.exit_at_once(status)
    sys.exit(status)


def main() -> None:
    del sys.argv[0]
    sys.path.insert(0, os.path.dirname(os.path.realpath(sys.argv[0])))
    try:
        runpy.run_path(os.path.abspath(sys.argv[0]), run_name="__main__")
    except SystemExit as request:
        if not request.code:
            raise
        if not isinstance(request.code, int):
            print(request.code, file=sys.stderr)
        _exit(request.code if isinstance(request.code, int) else 1)
    except Exception as error:
        trace = error.__traceback__
        while trace is not None and trace.tb_frame.f_globals.get("__file__") in (__file__, runpy.__file__):
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        _exit(1)


if __name__ == "__main__":
    main()
