"""Users' regular expressions: safe to run, and blind to script and variant forms."""

import regex

from engine.errors import CallError, JianwenError
from engine.text.folding import Fold, variants_of

TIME_LIMIT_SECONDS = 10.0

# Escapes, group names and sets are taken whole, so that only literal characters are widened.
_PIECE = regex.compile(
    r"\\[pPNgL][{<][^}>]*[}>]|\\.|\(\?P?[<=&][\w]+[>)]|(?P<set>\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\])|(?P<han>\p{Han})",
    regex.DOTALL,
)
_SET_PIECE = regex.compile(r"(?:\\.|[^\[])-[^\]]|\\.|(?P<han>\p{Han})", regex.DOTALL)


def compile_pattern(pattern: str, fold: Fold = "none") -> regex.Pattern[str]:
    flags = regex.MULTILINE | (0 if fold == "none" else regex.IGNORECASE)
    try:
        compiled = regex.compile(pattern, flags)
        return regex.compile(_PIECE.sub(_widen, pattern), flags) if fold == "all" else compiled
    except (regex.error, RecursionError, OverflowError) as error:
        raise CallError(f"The pattern {pattern} is not a valid regular expression: {error}.") from None


def on_whole_tokens(pattern: str, *, spaced_words: bool = False) -> str:
    """The pattern, kept from starting or ending inside a word."""
    compile_pattern(pattern)
    letter = r"\w" if spaced_words else r"[^\W\p{Han}\p{Hiragana}\p{Katakana}]"
    edge = f"(?!(?<={letter}){letter})"
    return f"{edge}(?:{pattern}){edge}"


def matches(
    pattern: regex.Pattern[str], text: str, start: int = 0, end: int | None = None, *, groups: bool = False
) -> list[tuple[int, int]]:
    """The spans of all matches that are not empty; with `groups`, those of their groups if the pattern has any."""
    wanted = range(1, pattern.groups + 1) if groups and pattern.groups else (0,)
    try:
        found = pattern.finditer(text, start, end, timeout=TIME_LIMIT_SECONDS)
        return [span for match in found for group in wanted if (span := match.span(group))[1] > span[0]]
    except TimeoutError:
        raise JianwenError(
            f"The pattern ran for {TIME_LIMIT_SECONDS:g} seconds on one chapter and was stopped. "
            "Repeats inside repeats, such as (.+)+, are the usual cause."
        ) from None


def _widen(piece: regex.Match[str]) -> str:
    if piece["set"]:
        return _SET_PIECE.sub(lambda m: variants_of(m[0]) if m["han"] else m[0], piece[0])
    return f"(?:[{variants_of(piece[0])}]\\p{{Variation_Selector}}?)" if piece["han"] else piece[0]
