"""The driver of Python solutions: driver.py PREPARED SOURCE [CLASS FUNCTION IN_PLACE].

Forks for each case; the protocol is in runner/protocol.rs. Imports are few, because every page of
the interpreter makes a fork slower.
"""

from __future__ import annotations

import atexit
import gc
import marshal
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any, NoReturn

REQUESTS, REPLIES, ANSWER = 3, 4, 5
# A call that took longer than this gains nothing from a rehearsal.
SHORT_CALL_NS = 50_000_000


class Unfit(Exception):
    """The function cannot be called with the case's arguments."""


def reply(line: str) -> None:
    os.write(REPLIES, line.replace("\n", " ")[:500].encode(errors="replace") + b"\n")


def new_module(name: str, path: str) -> ModuleType:
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = path
    return module


def time_queued() -> int:
    """The nanoseconds that this thread has waited for a core, where the system tells."""
    try:
        with open("/proc/thread-self/schedstat", "rb", buffering=0) as file:
            return int(file.read(100).split()[1])
    except OSError:
        return 0


class Function:
    def __init__(self, code: CodeType, path: str, names: dict[str, str], entry: list[str]) -> None:
        import json

        self.code, self.path = code, path
        self.owner, self.name, self.in_place = entry
        self.decode = json.JSONDecoder().decode
        self.encode = json.JSONEncoder(
            ensure_ascii=False, separators=(",", ":"), default=self.as_plain_value
        ).encode
        modules = {name: __import__(module) for name, module in names.items()}
        self.presets = {
            name: module if name == module.__name__ else getattr(module, name)
            for name, module in modules.items()
        }

    @staticmethod
    def as_plain_value(value: Any) -> Any:
        if hasattr(value, "tolist"):
            return value.tolist()
        return list(value) if type(value).__name__ == "deque" else repr(value)

    def call(self, text: str, warm: bool) -> tuple[int, Any]:
        scope = vars(new_module("solution", self.path))
        scope.update(self.presets)
        exec(self.code, scope)  # noqa: S102
        if (self.owner or self.name) not in scope:
            raise Unfit("is not defined once the file has run")
        entry = getattr(scope[self.owner](), self.name) if self.owner else scope[self.name]
        arguments = self.decode(text)
        queued = time_queued() if warm else 0
        started = time.perf_counter_ns()
        try:
            result = entry(*arguments)
        except TypeError as error:
            if error.__traceback__ and not error.__traceback__.tb_next:
                raise Unfit(
                    f"does not take the case's {len(arguments)} argument(s): {error}"
                ) from None
            raise
        elapsed = time.perf_counter_ns() - started
        waited = time_queued() - queued if warm else 0
        elapsed -= waited if 0 < waited < elapsed else 0
        return elapsed, arguments[0] if self.in_place and result is None else result

    def run(self, warm: bool) -> None:
        text = sys.stdin.buffer.read().decode()
        try:
            elapsed, result = self.call(text, warm)
            if warm and elapsed < SHORT_CALL_NS:
                elapsed, result = self.call(text, warm)
        except Unfit as problem:
            return reply(f"unfit {problem}")
        answer = memoryview((self.encode(result) + "\n").encode(errors="backslashreplace"))
        while answer:
            answer = answer[os.write(ANSWER, answer) :]
        reply(f"called {elapsed}")


def status_of(error: BaseException) -> int:
    """Reports an uncaught exception as the interpreter would, without the driver's frames."""
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return (error.code or 0) & 255
        print(error.code, file=sys.stderr)
        return 1
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)
    return 1


def flush() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        if stream and not getattr(stream, "closed", False):
            stream.flush()


def leave(status: int, script: ModuleType | None) -> NoReturn:
    """Does what a script can notice of the interpreter's shutdown. All of it costs milliseconds."""
    try:
        if script:
            if "threading" in sys.modules:
                sys.modules["threading"]._shutdown()
            atexit._run_exitfuncs()
            flush()
            # Objects that write when they are collected go first, while they can still do so.
            scope = vars(script)
            for name, value in list(scope.items()):
                if name[:2] != "__" and not callable(value) and not isinstance(value, type(sys)):
                    del scope[name]
            value = None
            scope.clear()
            gc.collect()
        flush()
    finally:
        os._exit(status)


def run_case(code: CodeType, function: Function | None, warm: bool) -> NoReturn:
    status, script = 0, None
    try:
        if function:
            function.run(warm)
        else:
            os.closerange(REQUESTS, ANSWER + 1)
            script = new_module("__main__", sys.argv[0])
            exec(code, vars(script))  # noqa: S102
    except BaseException as error:  # noqa: BLE001
        status = status_of(error)
    leave(status, script)


def read_request() -> tuple[bytes, list[str]]:
    request = os.read(REQUESTS, 65536)
    if not request:
        os._exit(0)
    head, _, arguments = request.partition(b"\n")
    verb, count = head.split()
    while arguments.count(0) < int(count):
        arguments += os.read(REQUESTS, 65536)
    return verb, [os.fsdecode(argument) for argument in arguments.split(b"\0")[:-1]]


def main(prepared: str, path: str, *entry: str) -> None:
    with open(prepared, "rb") as file:
        code, modules, names = marshal.load(file)
    folder = os.path.dirname(path)
    for module in modules:
        if not os.path.exists(os.path.join(folder, module.split(".")[0] + ".py")):
            try:
                __import__(module)
            except ImportError:
                continue  # The solution will meet this itself.
    function = Function(code, path, names, list(entry)) if entry else None
    sys.path[0] = folder
    # Recursion is bounded by memory alone, as in the other languages.
    sys.setrecursionlimit(10**8)
    if hasattr(gc, "freeze"):
        gc.freeze()
    reply("ready")
    while True:
        verb, arguments = read_request()
        sys.argv = [path, *arguments]
        child = os.fork()
        if child == 0:
            run_case(code, function, verb == b"warm")
        _, status, usage = os.wait4(child, 0)
        reply(f"done {status} {round((usage.ru_utime + usage.ru_stime) * 1e6)} {usage.ru_maxrss}")


if __name__ == "__main__":
    main(*sys.argv[1:])
