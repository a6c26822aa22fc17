"""`python -m tui` is the `jianwen` command."""

from tui.cli import main

main()
