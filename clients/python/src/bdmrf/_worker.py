"""The Java process that runs the commands."""

import atexit
import contextlib
import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from bdmrf._errors import BdmrfError, InputError
from bdmrf._protocol import Message, encode_value, read_value

_GREETING = b"bdmrf-worker 1\n"
_LOG_LINE_COUNT = 20
_EXIT_TIMEOUT_SECONDS = 10
_PROGRESS_BAR_WIDTH = 30


def _get_launch_command() -> list[str]:
    if launcher := os.environ.get("BDMRF"):
        return [launcher]
    directory = Path(__file__).parent / "runtime" / "bin"
    if not directory.is_dir():
        raise BdmrfError("This copy of bdmrf has no jars. Install the wheel, or set BDMRF.")
    if os.name == "nt":
        return [str(directory / "bdmrf.cmd")]
    return ["bash", str(directory / "bdmrf")]  # An installer may drop the executable bit.


class _Worker:
    def __init__(self, arguments: Sequence[str] = ()) -> None:
        command = [*_get_launch_command(), "worker", *arguments]
        pipe = subprocess.PIPE
        try:
            # Its own session keeps Ctrl-C at the prompt from reaching an idle worker.
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise BdmrfError(f"Cannot run the launcher {command[0]}: {error.strerror}.") from None
        self._input = cast(IO[bytes], self.process.stdin)
        self._output = cast(IO[bytes], self.process.stdout)
        self._is_ready = False
        self._log: deque[str] = deque(maxlen=_LOG_LINE_COUNT)
        self._log_thread = threading.Thread(target=self._forward_log, daemon=True)
        self._log_thread.start()

    def exchange(self, request: Sequence[bytes | memoryview]) -> Message:
        """Send an encoded request, and show its progress until the response arrives."""
        try:
            if not self._is_ready:
                self._read_greeting()
            self._input.writelines(request)
            self._input.flush()
            while (message := read_value(self._output))["type"][0] == "progress":
                _show_progress(message["label"][0], message["completed"][0], message["total"][0])
        except (EOFError, OSError):
            self.stop()
            event = "ended unexpectedly" if self._is_ready else "could not start"
            raise BdmrfError(f"The worker {event}.\n{''.join(self._log)}".strip()) from None
        except BaseException:
            self.stop()  # An interrupt cancels the command, and the next call starts a new worker.
            raise
        return cast(Message, message)

    def stop(self) -> None:
        self.process.terminate()
        for stream in (self._input, self._output):
            with contextlib.suppress(OSError):
                stream.close()
        try:
            self.process.wait(_EXIT_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
        self._log_thread.join(_EXIT_TIMEOUT_SECONDS)

    def _read_greeting(self) -> None:
        """Skip what precedes it: the JVM writes its own errors to standard output."""
        while (line := self._output.readline()) != _GREETING:
            self._log.append(line.decode(errors="replace"))
            if not line or line.startswith(b"bdmrf-worker"):
                raise EOFError
        self._is_ready = True

    def _forward_log(self) -> None:
        with cast(IO[bytes], self.process.stderr) as stream:
            for line in stream:
                self._log.append(text := line.decode(errors="replace"))
                if self._is_ready:
                    sys.stderr.write(text)


def _show_progress(label: str, completed: int, total: int) -> None:
    bar = "#" * (_PROGRESS_BAR_WIDTH * int(completed) // int(total))
    line = f"{label} |{bar:{_PROGRESS_BAR_WIDTH}}| {completed}/{total}"
    sys.stderr.write(f"\r{line}" if completed < total else f"\r{' ' * len(line)}\r")
    sys.stderr.flush()


class _Session:
    """One process's worker, which serves one thread at a time."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.worker: _Worker | None = None


# Keyed by process id, since a forked child must not use its parent's pipes.
_sessions: dict[int, _Session] = {}


def _get_session() -> _Session:
    return _sessions.setdefault(os.getpid(), _Session())


def send_request(request: Message) -> Message:
    """Return the worker's result, after starting a worker if none is running."""
    encoded = list(encode_value({**request, "directory": os.getcwd()}))
    session = _get_session()
    with session.lock:
        if session.worker is None or session.worker.process.poll() is not None:
            stop_worker()
            session.worker = _Worker()
        response = session.worker.exchange(encoded)
        if response["type"][0] == "restart":
            stop_worker()
            session.worker = _Worker(response["arguments"])
            response = session.worker.exchange(encoded)
    if response["type"][0] != "result":
        error_type = InputError if response["type"][0] == "input_error" else BdmrfError
        raise error_type(response["message"][0])
    return response


@atexit.register
def stop_worker() -> None:
    """End the worker and free its memory. The next call starts another."""
    session = _get_session()
    worker, session.worker = session.worker, None
    if worker is not None:
        worker.stop()
