"""The two front ends, command line and terminal app, and the rendering that they share."""

import gc
import os

# Textual's Kitty keyboard protocol garbles what an input method commits. It reads this on import.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# OpenBLAS's idle threads would otherwise spin, on cores that counting needs. It reads this when numpy is imported.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "12")
# Start-up and results make many small objects in no cycle; at the usual rate the collector would spend long on them.
gc.set_threshold(100_000)
# Once glibc has freed a block this large, it reuses smaller ones rather than have the system clear new pages for each.
bytes(30 * 2**20)
