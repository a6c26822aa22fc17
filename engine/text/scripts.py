"""Telling traditional from simplified Chinese, and converting between them for display."""

from functools import cache
from typing import Literal, TypeAlias

from opencc import OpenCC

Script: TypeAlias = Literal["traditional", "simplified", ""]


@cache
def _converter(configuration: str) -> OpenCC:
    return OpenCC(configuration)


def convert_each(characters: list[str], configuration: str) -> list[str]:
    """Convert characters one by one, out of reach of OpenCC's rules for phrases."""
    converted: str = _converter(configuration).convert("\n".join(characters))
    return converted.split("\n") if characters else []


def script_of(text: str) -> Script:
    """Which script a text is in, or "" if it is not Chinese or could be either."""
    sample = "".join(character for character in set(text[:20_000]) if "\u4e00" <= character <= "\u9fff")
    only_simplified = len(sample) - len(sample.encode("big5", "ignore")) // 2
    only_traditional = len(sample) - len(sample.encode("gb2312", "ignore")) // 2
    if only_simplified == only_traditional:
        return ""
    return "simplified" if only_simplified > only_traditional else "traditional"


def other_script(script: Script) -> Script:
    return "traditional" if script == "simplified" else "simplified"


def in_script(text: str, written: Script, wanted: Script) -> str:
    """The text in the wanted script, with every offset unchanged.

    Text that is already traditional is left alone: converting it again would spoil 后, 余 and 咸.
    """
    if not wanted or not written or wanted == written:
        return text
    converted: str = _converter("s2t" if wanted == "traditional" else "t2s").convert(text)
    return converted if len(converted) == len(text) else text
