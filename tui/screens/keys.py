"""Keys that the user can rebind by name, and that work under an input method or a Russian layout."""

import unicodedata

from textual.binding import Binding

_RUSSIAN = dict(zip("йцукенгшщзхъфывапролдячсмить", "qwertyuiop[]asdfghjklzxcvbnm", strict=True))
_AS_TYPED = _RUSSIAN | {sign.upper(): key.upper() for sign, key in _RUSSIAN.items()}
_AS_TYPED |= dict(zip("、【】「」。№", "/[][].#", strict=True))
_NAMES = {"/": "slash", "+": "plus", "@": "at", " ": "space"}


def bound(keys: str, action: str, name: str, *, tooltip: str) -> Binding:
    return Binding(keys, action, name, tooltip=tooltip, id=name)


def key_for(character: str) -> tuple[str, str] | None:
    """The key that was pressed to give a full-width sign or a Cyrillic letter, and its own character."""
    plain = _AS_TYPED.get(character) or unicodedata.normalize("NFKC", character)
    if plain == character or len(plain) != 1 or not plain.isascii():
        return None
    name = unicodedata.name(plain, "").lower().replace(" ", "_").replace("-", "_")
    return plain if plain.isalnum() else _NAMES.get(plain, name), plain
