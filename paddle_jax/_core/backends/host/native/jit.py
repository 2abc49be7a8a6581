"""Compiles `Code` with LLVM, and runs its pieces on all cores.

The helpers never enter Python, so they need no lock of its, and a call returns only once all its pieces are done:
no signal handler can find them at work.
"""

from __future__ import annotations

import _thread
import contextlib
import contextvars
import ctypes
import os
import string
import sys
import threading
import warnings
from collections.abc import Callable, Hashable

import numpy as np

from ....base import forks, interrupts, settings
from ...xla import disk_cache
from .. import threads
from .code import Code

# Machine code is never freed. Beyond this many functions, NumPy serves.
_MOST_FUNCTIONS = 2048
_LOADING_SECONDS = 0.05
# Work is expected to go on for this many times as long as it has lasted.
_OUTLOOK = 3
# How often a helper looks for more work before it sleeps: about as long as Python takes between two calls.
_LOOKS = 1500

# `left` counts the pieces that nobody has taken. Whoever takes one may then read the job, which stays until
# `unfinished` is 0. A wake-up that gets lost only leaves more to the caller.
_CREW = """
@board = global [64 x i64] zeroinitializer, align 64
declare i32 @sched_yield()
declare i32 @pthread_mutex_init(ptr, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @pthread_cond_init(ptr, ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_signal(ptr)

define void @reset() nounwind {
  store [8 x i64] zeroinitializer, ptr @board
  call i32 @pthread_mutex_init(ptr $mutex, ptr null)
  call i32 @pthread_cond_init(ptr $bell, ptr null)
  ret void
}

define internal i1 @work() nounwind {
entry:
  br label %look
look:
  %worked = phi i1 [false, %entry], [%worked, %take], [true, %run]
  %left = load atomic i64, ptr $left monotonic, align 8
  %any = icmp sgt i64 %left, 0
  br i1 %any, label %take, label %end
take:
  %position = sub i64 %left, 1
  %swap = cmpxchg ptr $left, i64 %left, i64 %position acquire monotonic
  %taken = extractvalue {i64, i1} %swap, 1
  br i1 %taken, label %run, label %look
run:
  %function = load ptr, ptr $function
  %arrays = load ptr, ptr $arrays
  %last = load ptr, ptr $last
  %pitch = load i64, ptr $pitch
  %distance = mul i64 %position, %pitch
  %back = sub i64 0, %distance
  %piece = getelementptr i8, ptr %last, i64 %back
  call void %function(ptr %arrays, ptr %piece)
  atomicrmw sub ptr $unfinished, i64 1 release
  br label %look
end:
  ret i1 %worked
}

define void @serve(ptr %patience) nounwind {
entry:
  br label %look
look:
  %idle = phi i64 [0, %entry], [0, %look], [%longer, %rest], [0, %sleep]
  %worked = call i1 @work()
  br i1 %worked, label %look, label %rest
rest:
  call i32 @sched_yield()
  %longer = add i64 %idle, 1
  %looks = load volatile i64, ptr %patience
  %patient = icmp slt i64 %longer, %looks
  br i1 %patient, label %look, label %sleep
sleep:
  call i32 @pthread_mutex_lock(ptr $mutex)
  call i32 @pthread_cond_wait(ptr $bell, ptr $mutex)
  call i32 @pthread_mutex_unlock(ptr $mutex)
  br label %look
}

define void @launch(ptr %function, ptr %arrays, ptr %first, i64 %count, i64 %pitch, i64 %helpers) nounwind {
entry:
  %lone = icmp eq i64 %helpers, 0
  br i1 %lone, label %alone, label %claim
claim:
  %swap = cmpxchg ptr $owned, i64 0, i64 1 acquire monotonic
  %free = extractvalue {i64, i1} %swap, 1
  br i1 %free, label %post, label %alone
alone:
  %done = phi i64 [0, %entry], [0, %claim], [%next, %alone]
  %distance = mul i64 %done, %pitch
  %piece = getelementptr i8, ptr %first, i64 %distance
  call void %function(ptr %arrays, ptr %piece)
  %next = add i64 %done, 1
  %more = icmp slt i64 %next, %count
  br i1 %more, label %alone, label %end
post:
  %others = sub i64 %count, 1
  %span = mul i64 %others, %pitch
  %last = getelementptr i8, ptr %first, i64 %span
  store ptr %function, ptr $function
  store ptr %arrays, ptr $arrays
  store ptr %last, ptr $last
  store i64 %pitch, ptr $pitch
  store atomic i64 %count, ptr $unfinished monotonic, align 8
  store atomic i64 %count, ptr $left release, align 8
  br label %ring
ring:
  %rung = phi i64 [1, %post], [%again, %ring]
  call i32 @pthread_cond_signal(ptr $bell)
  %again = add i64 %rung, 1
  %few = icmp slt i64 %rung, %helpers
  br i1 %few, label %ring, label %join
join:
  call i1 @work()
  br label %check
check:
  %unfinished = load atomic i64, ptr $unfinished acquire, align 8
  %over = icmp eq i64 %unfinished, 0
  br i1 %over, label %leave, label %wait
wait:
  call i32 @sched_yield()
  br label %check
leave:
  store atomic i64 0, ptr $owned release, align 8
  br label %end
end:
  ret void
}
"""
_BOARD = {
    0: "owned",
    1: "left",
    2: "unfinished",
    3: "function",
    4: "arrays",
    5: "last",
    6: "pitch",
    16: "mutex",
    40: "bell",
}


class Pieces:
    """A row of numbers for each call of a function, and how many threads they are worth."""

    def __init__(self, rows: list[list[int]] | np.ndarray, threads: int) -> None:
        self._table = np.ascontiguousarray(rows, np.int64)
        self.arguments = self._table.ctypes.data, len(rows), self._table.shape[1] * 8
        self.threads = min(threads, len(rows))


class _Llvm:
    def __init__(self) -> None:
        import llvmlite.binding as llvm

        llvm.check_jit_execution()
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        triple, processor = (
            llvm.get_process_triple(),
            (llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()),
        )
        self._target = repr((llvm.llvm_version_info, triple, processor))
        self._machine = llvm.Target.from_triple(triple).create_target_machine(*processor, opt=2, jit=True)
        self._parse, self._object_file = llvm.parse_assembly, llvm.ObjectFileRef.from_data
        self._engine = llvm.create_mcjit_compiler(self._parse(""), self._machine)
        # Helpers are in its code until the process has ended.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))
        places = {name: f"getelementptr (i64, ptr @board, i64 {at})" for at, name in _BOARD.items()}
        pointer, number = ctypes.c_void_p, ctypes.c_int64
        self.launch = ctypes.CFUNCTYPE(None, pointer, ctypes.py_object, pointer, number, number, number)(
            self.compiled(string.Template(_CREW).substitute(places), "launch")
        )
        self.serve = ctypes.CFUNCTYPE(None, pointer)(self._engine.get_function_address("serve"))
        self.reset = ctypes.CFUNCTYPE(None)(self._engine.get_function_address("reset"))
        self.reset()
        self.helpers, self.patience = 0, threads.native_patience

    def compiled(self, text: str, name: str) -> int:
        """The address of the function `name`. Equal names must have equal texts."""

        def make() -> bytes:
            with self._parse(text) as module:
                module.verify()
                return self._machine.emit_object(module)  # type: ignore[no-any-return]

        if not self._engine.get_function_address(name):
            self._engine.add_object_file(self._object_file(disk_cache.loop_code(self._target + text, make)))
            self._engine.finalize_object()
        return int(self._engine.get_function_address(name))


_llvm: _Llvm | None = None
_is_possible = os.name == "posix" and sys.implementation.name == "cpython" and sys.maxsize > 2**32
_missed_in_all = 0.0
functions: dict[Hashable, int] = {}
_compiling = threading.Lock()
_thread_count = contextvars.ContextVar[int]("threads")


def is_allowed() -> bool:
    return _is_possible and settings.mode == "auto" and not settings.forked


class Account:
    """The time that machine code would have saved some loop. It is estimated, so load does not sway it."""

    def __init__(self, price: float) -> None:
        self._price, self._missed = price, 0.0

    def has_earned(self, seconds: float) -> bool:
        global _missed_in_all
        self._missed += seconds
        _missed_in_all += seconds
        return _OUTLOOK * self._missed >= self._price and _OUTLOOK * _missed_in_all >= _LOADING_SECONDS

    def function(self, key: Hashable, write: Callable[[], Code]) -> int | None:
        """The address of the code that `key` decides, or None if it cannot be had now."""
        global _llvm, _is_possible
        if len(functions) >= _MOST_FUNCTIONS:
            return None
        with interrupts.Uninterrupted():
            if _compiling.locked():  # by another thread, or by this one under a debugger
                return None
            with _compiling:
                try:
                    _llvm = _llvm or _Llvm()
                    if key not in functions:
                        functions[key], self._missed = _llvm.compiled(*write().text()), 0.0
                except (ImportError, OSError, RuntimeError) as error:  # as where memory may not be executable
                    if interrupts.is_intrusion(error):
                        raise
                    _is_possible = False
                    if not isinstance(error, ImportError):
                        warnings.warn(f"LLVM cannot be used, so new steps run slower: {error}", stacklevel=2)
                    return None
        return functions[key]


_accounts: dict[Hashable, Account] = {}


def earned(write: Callable[..., Code], variant: tuple[Hashable, ...], price: float, saved: float) -> int | None:
    """The address of `write(*variant)`, once calls that would each have `saved` some seconds have earned it."""
    key = (write, variant)
    if key not in functions:
        account = _accounts.setdefault(key, Account(price))
        return account.function(key, lambda: write(*variant)) if account.has_earned(saved) else None
    return functions[key]


def _threads_of_this_run() -> int:
    """Asking BLAS takes as long as a small piece. Each run of a graph has a context of its own."""
    if not (count := _thread_count.get(0)):
        _thread_count.set(count := threads.count())
    return count


def launch(function: int, pieces: Pieces, arrays: tuple[np.ndarray, ...]) -> None:
    assert _llvm is not None
    helpers = min(pieces.threads, _threads_of_this_run()) - 1 if pieces.threads > 1 else 0
    while _llvm.helpers < helpers:
        _llvm.helpers += 1
        with contextlib.suppress(RuntimeError):  # Python is exiting, or the system has no thread to give
            _thread.start_new_thread(_llvm.serve, (ctypes.addressof(_llvm.patience),))
    _llvm.patience.value = _LOOKS
    _llvm.launch(function, arrays, *pieces.arguments, helpers)


def _after_fork() -> None:
    if _llvm is not None:
        _llvm.reset()
        _llvm.helpers = 0


forks.in_child(_after_fork)
