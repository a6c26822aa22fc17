"""Integer arrays as little-endian blobs of the narrowest type that holds them, and lists as JSON."""

import zlib
from collections.abc import Sequence

import numpy as np
import orjson

from engine.text.arrays import Ints
from engine.text.asides import Aside
from engine.text.tags import Word
from engine.text.tokens import Tokens


def pack_tokens(tokens: Tokens) -> tuple[int, str, bytes, bytes]:
    """Offsets go as the step from each token to the next, which nearly always fits one byte."""
    return len(tokens.ids), "\n".join(tokens.forms), _pack(tokens.ids), _pack(tokens.steps)


def unpack_tokens(count: int, forms: str, ids: bytes, steps: bytes) -> Tokens:
    return Tokens(forms.split("\n") if forms else [], _unpack(ids, count), _unpack(steps, count))


def pack_paragraphs(paragraphs: Ints) -> bytes:
    return paragraphs.astype("<i4").tobytes()


def unpack_paragraphs(spans: bytes) -> Ints:
    return np.frombuffer(spans, "<i4").reshape(-1, 3)


def pack_asides(asides: Sequence[Aside]) -> str:
    return orjson.dumps(list(map(tuple, asides))).decode()


def unpack_asides(packed: str) -> list[Aside]:
    return list(map(Aside._make, orjson.loads(packed)))


def pack_words(words: Sequence[Word]) -> bytes:
    """A list for each field, which shrinks far better than one for each word."""
    return zlib.compress(orjson.dumps(list(zip(*words, strict=True))))


def unpack_words(packed: bytes) -> list[Word]:
    return list(map(Word._make, zip(*orjson.loads(zlib.decompress(packed)), strict=True)))


def _pack(values: Ints) -> bytes:
    return values.astype(f"<u{np.min_scalar_type(int(values.max(initial=0))).itemsize}").tobytes()


def _unpack(blob: bytes, count: int) -> Ints:
    return np.frombuffer(blob, f"<u{len(blob) // count if count else 1}")
