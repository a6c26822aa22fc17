"""The folders of texts that the benchmark of everything imports."""

import re
import shutil
from pathlib import Path

SIZES = ("short", "early-chinese", "large-chinese", "english-novels", "many", "repeats", "line")


def sources(size: str, data: Path, scratch: Path) -> Path:
    if size == "short":
        (folder := scratch / size).mkdir()
        (folder / "short.txt").write_text(
            (data / "early-chinese" / "論語.txt").read_text(encoding="utf-8")[:3000], encoding="utf-8"
        )
    elif size == "repeats":
        (folder := scratch / size).mkdir()
        (folder / "repeats.txt").write_text("天" * 1_000_000, encoding="utf-8")
    elif size == "line":
        (folder := scratch / size).mkdir()
        books = sorted(sources("large-chinese", data, scratch).rglob("*.txt"))
        unpunctuated = re.sub(r"\W", "", "".join(book.read_text(encoding="utf-8") for book in books))
        (folder / "line.txt").write_text(unpunctuated[: 50_000_000 // 3], encoding="utf-8")
    elif size == "many":
        (folder := scratch / size).mkdir()
        books = sorted(sources("large-chinese", data, scratch).rglob("全唐詩*.txt"))
        poems = (poem for book in books for poem in re.split(r"(?m)^# .*$", book.read_text(encoding="utf-8"))[1:])
        for number, poem in enumerate([*dict.fromkeys(poem for poem in poems if re.search(r"\w", poem))][:50_000]):
            (folder / f"poem {number}.txt").write_text(poem, encoding="utf-8")
    elif not (folder := data / size).exists() and not (folder := scratch / size).exists():
        shutil.unpack_archive(next(path for end in ("zip", "tar.xz") for path in data.glob(f"{size}.{end}")), folder)
    return folder
