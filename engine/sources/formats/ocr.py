"""Images, through the tesseract program."""

import os
import shutil
import subprocess

import regex

from engine.errors import JianwenError
from engine.sources.formats.extract import Extract
from engine.sources.formats.pages import Page, compose_pages

_MODELS = {"lzh": "chi_tra", "zh": "chi_sim", "en": "eng", "ru": "rus", "cs": "ces", "sk": "slk", "de": "deu"}
_MODELS |= {"fr": "fra", "es": "spa", "it": "ita", "la": "lat", "pl": "pol", "hu": "hun", "da": "dan", "vi": "vie"}
_SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"II*\0", b"MM\0*", b"BM", b"RIFF", b"P5")
_SECONDS, _MOST_MODELS = 600, 3
_SPACE_IN_CHINESE = regex.compile(
    r"(?<=[\p{Han}\u3001-\u303f\uff01-\uff60]) +| +(?=[\p{Han}\u3001-\u303f\uff01-\uff60])"
)


def read_image(data: bytes, language: str) -> Extract:
    return compose_pages([Page(page.split("\n")) for page in recognise(data, language).split("\f") if page.strip()])


def recognise(image: bytes, language: str) -> str:
    # tesseract would take anything else for a list of files and addresses to open.
    if not image.startswith(_SIGNATURES):
        raise JianwenError("it is not a PNG, JPEG, TIFF, BMP or WebP image")
    if not shutil.which("tesseract"):
        raise JianwenError("it is a scan; to read it, install the tesseract program with the data for its language")
    installed = [name for name in _run("--list-langs").split("\n")[1:] if name not in ("", "osd")]
    wanted = [_MODELS.get(language, language)] if language else installed
    if not (set(wanted) <= set(installed) and 0 < len(wanted) <= _MOST_MODELS):
        raise JianwenError(f"say with --language which of tesseract's languages it is in: {', '.join(installed)}")
    return _SPACE_IN_CHINESE.sub("", _run("stdin", "stdout", "-l", "+".join(wanted), image=image))


def _run(*words: str, image: bytes = b"") -> str:
    # Its own threads only slow it down on a small machine.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        done = subprocess.run(
            ["tesseract", *words], input=image, capture_output=True, timeout=_SECONDS, check=True, env=environment
        )
    except subprocess.SubprocessError:
        raise JianwenError("tesseract could not read it") from None
    return done.stdout.decode(errors="replace")
