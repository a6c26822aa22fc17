"""The app's own words in Chinese. They are translated as they are shown, so results and exports stay in English.

chinese.tsv, which is model-written, has a sentence or label on each line, with {} for what varies.
What it lacks is shown in English.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

from engine.text.scripts import in_script

_SENTENCES = re.compile(r"(?<=[.?!]) +(?=\S)|(\n+)")
_COUNTED = re.compile(r"([\d,]+) ([a-z][a-z ]*?)s?")
_language = "english"


def speak(language: str) -> None:
    global _language
    _language = language
    worded.cache_clear()


@lru_cache(2000)
def worded(text: str) -> str:
    if _language == "english":
        return text
    if whole := _exactly(text):
        return whole
    pieces = [piece for piece in _SENTENCES.split(text) if piece]
    return "".join(piece if piece.isspace() else _sentence(piece) or piece + " " for piece in pieces).rstrip(" ")


def named(name: str) -> str:
    """For a name that may as well be the user's own, and so is never taken apart."""
    return name if _language == "english" else _exactly(name) or name


def has_chinese(text: str) -> bool:
    return bool(_exactly(text)) or all(_sentence(piece) for piece in _SENTENCES.split(text) if piece and piece.strip())


def _exactly(text: str) -> str:
    return _in_script(_catalogue()[0].get(text.lower(), ""))


def _sentence(text: str) -> str:
    if found := _exactly(text):
        return found
    for pattern, chinese in _catalogue()[1] if len(text) < 400 else ():
        if match := pattern.fullmatch(text):
            return _in_script(chinese).format(*map(_count, match.groups()))
    return ""


def _count(text: str) -> str:
    match = _COUNTED.fullmatch(text)
    return f"{match[1]} {noun}" if match and (noun := _exactly(f"# {match[2]}")) else text


def _in_script(text: str) -> str:
    return in_script(text, "traditional", "simplified") if _language == "simplified" else text


@cache
def _catalogue() -> tuple[dict[str, str], list[tuple[re.Pattern[str], str]]]:
    lines = Path(__file__).with_name("chinese.tsv").read_text(encoding="utf-8").splitlines()
    pairs = [line.split("\t") for line in lines]
    # The wordiest first, so that a loose pattern does not take what a closer one fits.
    patterns = sorted((pair for pair in pairs if "{}" in pair[0]), key=lambda pair: -len(pair[0]))
    return (
        {english.lower(): chinese for english, chinese in pairs if "{}" not in english},
        [(re.compile(re.escape(english).replace(r"\{\}", "(.+?)")), chinese) for english, chinese in patterns],
    )
