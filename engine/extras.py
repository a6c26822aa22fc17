"""Libraries that are installed only if asked for."""

from importlib import import_module
from typing import Any

from engine.errors import JianwenError


def extra(module: str, name: str) -> Any:
    try:
        return import_module(module)
    except ModuleNotFoundError:
        library = module.split(".")[0]
        raise JianwenError(
            f"This needs the {name} extra. Install it with: pipx inject jianwen {library} "
            f"(or, in jianwen's folder, pip install -e '.[{name}]')."
        ) from None
