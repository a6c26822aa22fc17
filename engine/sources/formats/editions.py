"""The remarks that TLS's editors leave in a Chinese text."""

import regex

from engine.sources.formats.extract import Composer

# Something in English between brackets, or a gloss such as 知@zhī.
_REMARK = regex.compile(r"(\[[^\[\]\n]{0,200}?\p{Latin}[^\[\]\n]{0,200}\]|@\p{Latin}+)")


def add_edited(composer: Composer, text: str) -> None:
    for place, piece in enumerate(_REMARK.split(text)):
        if place % 2:
            composer.aside("note", piece)
        else:
            composer.add(piece)
