"""The two front ends, command line and terminal app, and the rendering that they share."""

import os

# Textual's Kitty keyboard protocol garbles what an input method commits. It reads this on import.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
