"""Reading the `date` label as a year, to put texts in order."""

import unicodedata

import regex

from engine.text.document import TextInfo
from engine.text.folding import fold_text

# The middle year of each.
_PERIODS = {
    **{"西周": -900, "春秋": -620, "戰國": -350, "先秦": -400, "秦": -214, "西漢": -100, "東漢": 120, "漢": 10},
    **{"三國": 250, "魏": 243, "晉": 340, "南北朝": 500, "隋": 600, "唐": 760, "五代": 935},
    **{"北宋": 1045, "南宋": 1200, "宋": 1120, "元": 1320, "明": 1505, "清": 1780, "民國": 1930},
}
_BEFORE = regex.compile(r"前|\bb\.?c|до н|př\.? ?n|pred n|^[^\d]*[-−–]\s*\d")
_CENTURY = regex.compile(r"世纪|cent|век|\bв\.|stol|stor")


def year_of(text: TextInfo) -> int | None:
    """From 1890, -400, 400 BCE, 前3世紀, c. 1200–1250 or 西漢. A range counts as its start."""
    date = fold_text(unicodedata.normalize("NFKC", text.labels.get("date") or text.labels.get("year", "")))
    if not (number := regex.search(r"\d{4}(?!\d)", date) or regex.search(r"\d{1,3}(?!\d)", date)):
        return next((year for name, year in _PERIODS.items() if fold_text(name) in date), None)
    year = 100 * int(number[0]) - 50 if _CENTURY.search(date) else int(number[0])
    return -year if _BEFORE.search(date) else year


def by_date(text: TextInfo) -> tuple[bool, int, str, str]:
    """A sort key: the dated first, earliest on top, then the rest by title."""
    year = year_of(text)
    return year is None, year or 0, text.title, text.digest
