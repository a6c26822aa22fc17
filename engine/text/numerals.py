"""Reading the number in a chapter heading."""

import regex

_DIGITS = {
    character: value
    for value, forms in enumerate(
        ["零〇○O", "一壹", "二貳贰兩两", "三叁參", "四肆", "五伍", "六陸陆", "七柒", "八捌", "九玖"]
    )
    for character in forms
}
_POWERS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000}
_SCORES = {"廿": "二十", "卅": "三十", "卌": "四十"}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "х": 10}  # Russian typists use their own Х
_UNITS = (
    "one|first two|second three|third four|fourth five|fifth six|sixth seven|seventh eight|eighth "
    "nine|ninth ten|tenth eleven|eleventh twelve|twelfth thirteen|thirteenth fourteen|fourteenth "
    "fifteen|fifteenth sixteen|sixteenth seventeen|seventeenth eighteen|eighteenth nineteen|nineteenth"
)
_TENS = (
    "twenty|twentieth thirty|thirtieth forty|fortieth fifty|fiftieth sixty|sixtieth "
    "seventy|seventieth eighty|eightieth ninety|ninetieth"
)
_WORDS = {
    word: value
    for names, first, step in ((_UNITS, 1, 1), (_TENS, 20, 10))
    for place, forms in enumerate(names.split())
    for word in forms.split("|")
    for value in [first + place * step]
}
_STEMS = "перв втор трет четв пят шест седьм восьм девят десят одиннадцат двенадцат тринадцат четырнадцат"
_RUSSIAN = [*_STEMS.split(), "пятнадцат", "шестнадцат", "семнадцат", "восемнадцат", "девятнадцат"]
_WORDS |= {stem + "ая": place + 1 for place, stem in enumerate(_RUSSIAN)}
_WORDS |= {"третья": 3, "четвертая": 4, "четвёртая": 4, "сорок": 40, "сороковая": 40}
_WORDS |= {"двадцать": 20, "двадцатая": 20, "тридцать": 30, "тридцатая": 30}

CHINESE = rf"(?:[{''.join([*_DIGITS, *_POWERS, *_SCORES])}]{{1,9}}|\d{{1,5}})"
ROMAN = r"[IVXLCХ]{1,9}"
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
WESTERN = rf"(?:\d{{1,5}}|{ROMAN}|(?:{_WORD})(?:[- ](?:{_WORD}))?)"


def read_number(numeral: str) -> int:
    """The value of a numeral that matches CHINESE or WESTERN."""
    if numeral.isdecimal():
        return int(numeral)
    lower = numeral.lower()
    if set(lower) <= _ROMAN.keys():
        values = [_ROMAN[letter] for letter in lower]
        return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))
    if regex.fullmatch(CHINESE, numeral):
        return _chinese(numeral.translate(str.maketrans(_SCORES)))
    return sum(_WORDS.get(word, 0) for word in regex.split("[- ]", lower))


def _chinese(numeral: str) -> int:
    """Both 一百二十 and the positional 一二零."""
    total = digits = 0
    for character in numeral:
        if character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = digits * 10 + _DIGITS[character]
    return total + digits
