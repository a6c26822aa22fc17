"""From bytes to text."""

import re

from engine.errors import CallError, JianwenError

_USUAL_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "shift_jis", "euc-jp", "euc-kr"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "iso8859-2", "koi8-r", "cp866"),
]
# Damaged UTF-8 passes for a one-byte encoding, with confidence below the first figure. Hardly anything
# passes for a Chinese encoding by accident, so there a few characters are evidence enough.
_LEAST_CONFIDENCE, _LEAST_CHINESE_CONFIDENCE = 0.05, 0.002
# Lines of ASCII say nothing of the encoding, and in a bilingual edition they outvote the lines that do.
_PLAIN_LINE = re.compile(rb"\n[\t\r -~]{20,}+(?=\n)")


def check_encoding(encoding: str) -> None:
    try:
        "".encode(encoding or "utf-8")
    except LookupError:
        raise CallError(f"There is no encoding called {encoding}. Try utf-8, gb18030, big5 or cp1251.") from None


def decode(data: bytes, encoding: str = "") -> str:
    return decoded(data, encoding)[0]


def decoded(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, without a byte order mark and with LF line ends; and its encoding."""
    import chardet

    if not encoding:
        telling = data if data.isascii() else _PLAIN_LINE.sub(b"", data)
        guess = chardet.detect(telling, max_bytes=len(data) + 1, include_encodings=_USUAL_ENCODINGS)
        if guess["encoding"] is None:
            raise JianwenError("it is a binary file, not text")
        if guess["confidence"] < (_LEAST_CHINESE_CONFIDENCE if guess["language"] == "zh" else _LEAST_CONFIDENCE):
            raise JianwenError("it is damaged, or its encoding is unclear; name the encoding with --encoding")
        encoding = guess["encoding"]
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise JianwenError(
            f"it is not valid {encoding} at byte {error.start:,}; mend it, or name another --encoding"
        ) from None
    if "\0" in text:
        raise JianwenError("it is a binary file, not text")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding.lower()
