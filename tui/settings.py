"""The user's settings.toml."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal, get_args

from platformdirs import user_config_path

from engine.errors import JianwenError


@dataclass(frozen=True)
class Settings:
    theme: Literal["auto", "dark", "light", "colour-blind", "terminal"] = "auto"
    language: Literal["auto", "english", "traditional", "simplified"] = "auto"
    glyphs: Literal["auto", "unicode", "ascii"] = "auto"
    ambiguous_width: Literal["narrow", "wide"] = "narrow"
    copy: Literal["terminal", "file"] = "terminal"
    keys: dict[str, str] = field(default_factory=dict)  # by the action's name

    @property
    def is_ascii(self) -> bool:
        return self.glyphs == "ascii" or (
            self.glyphs == "auto" and os.environ.get("TERM", "").startswith(("vt", "ansi"))
        )

    @property
    def chosen_language(self) -> str:
        if self.language != "auto":
            return self.language
        names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
        locale = next(filter(None, map(os.environ.get, names)), "").lower()
        is_traditional = any(place in locale.partition(":")[0] for place in ("tw", "hk", "mo", "hant"))
        return "english" if not locale.startswith("zh") else "traditional" if is_traditional else "simplified"


def settings_path() -> Path:
    return user_config_path("jianwen") / "settings.toml"


def load_settings() -> Settings:
    path = settings_path()
    return _read(path) if path.exists() and path.stat().st_size > 3 else Settings()


def _read(path: Path) -> Settings:
    import tomllib

    from engine.sources.files import file_at

    try:
        given = tomllib.loads(file_at(path).read())
        choices = {member.name: get_args(member.type) for member in fields(Settings)}
        for name, value in given.items():
            if name not in choices:
                raise JianwenError(f"there is no setting called {name}; they are {', '.join(choices)}")
            if name == "keys" and not (
                isinstance(value, dict) and all(isinstance(key, str) and key for key in value.values())
            ):
                raise JianwenError('under [keys], write each action with its keys, such as parallels = "f5"')
            if name != "keys" and value not in choices[name]:
                raise JianwenError(f"{name} must be one of {', '.join(choices[name])}")
    except (JianwenError, tomllib.TOMLDecodeError) as error:
        raise JianwenError(f"{path}: {error}.") from None
    return Settings(**given)
