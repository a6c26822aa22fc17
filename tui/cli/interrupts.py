"""Making Ctrl+C prompt, even in the middle of a long call into a library."""

import os
import signal
import socket
import sys
import threading
import time

_SECONDS_TO_TIDY_UP = 0.5
_SHOW_CURSOR = b"\x1b[?25h\n"


def leave_promptly_on_interrupt() -> None:
    """Python gets a moment to unwind, and then the process just ends. Every write is a transaction, so that is safe."""
    listener, announcer = socket.socketpair()
    announcer.setblocking(False)
    signal.set_wakeup_fd(announcer.detach(), warn_on_full_buffer=False)

    def watch() -> None:
        while listener.recv(1)[0] != signal.SIGINT:
            pass
        time.sleep(_SECONDS_TO_TIDY_UP)
        if sys.stderr.isatty():
            os.write(sys.stderr.fileno(), _SHOW_CURSOR)
        os._exit(128 + signal.SIGINT)

    threading.Thread(target=watch, daemon=True).start()
