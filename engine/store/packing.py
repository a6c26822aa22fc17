"""Integer arrays as little-endian blobs of the narrowest type that holds them, and lists as JSON."""

import zlib
from collections.abc import Sequence

import numpy as np
import orjson

from engine.text.arrays import Ints, run_heads
from engine.text.asides import Aside
from engine.text.tags import Word
from engine.text.tokens import Forms, Tokens


def pack_tokens(tokens: Tokens) -> tuple[int, int, bytes, str, bytes, bytes]:
    """Offsets go as the step from each token to the next. In Chinese nearly all are 1, so there they go as runs."""
    steps, (characters, words) = tokens.each_step(), tokens.distinct
    heads = np.flatnonzero(run_heads(steps))
    if runs := len(heads) * (4 * len(heads) < len(steps)):
        steps = np.concatenate([steps[heads], heads[1:] - heads[:-1], [len(steps) - heads[-1]]])
    return len(tokens.ids), runs, characters.encode("utf-16-le"), "\n".join(words), _pack(steps), _pack(tokens.ids)


def unpack_tokens(count: int, runs: int, characters: bytes, words: str, steps: bytes, ids: bytes) -> Tokens:
    forms = Forms(characters.decode("utf-16-le"), words.split("\n") if words else [])
    both = _unpack(steps, 2 * runs or count)
    return Tokens(forms, _unpack(ids, count), *((both[:runs], both[runs:]) if runs else (both,)))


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
