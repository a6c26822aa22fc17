"""A report of some results as one HTML file, which needs nothing from outside and runs no script."""

from collections.abc import Iterator, Sequence
from html import escape

import numpy as np

from engine import VERSION
from engine.export.figures import CHARTS, figure, is_drawable
from engine.export.repeating import command_line, methods
from engine.export.rows import readable
from engine.export.xml import clean
from engine.results.alignment import Alignment
from engine.results.base import Result
from engine.results.citations import citation, cite
from engine.results.concordance import Concordance
from engine.results.matrix import Matrix
from engine.results.pairs import Pairs
from engine.results.ranking import Ranking
from engine.text.words import Change

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_DIFF = 500, 40, 20_000
_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { font: 16px/1.6 Georgia, "Noto Serif CJK TC", "Songti TC", serif;
       max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #bbb; margin-top: 2.5rem; padding-top: 1rem }
svg { max-width: 100%; height: auto }
.wide { overflow-x: auto }
table { border-collapse: collapse; margin: 1rem 0 }
td, th { border-bottom: 1px solid #ddd; padding: .2rem .6rem; text-align: left; vertical-align: top }
.number, .before { text-align: right }
.witnesses { width: 100%; table-layout: fixed; break-inside: avoid }
.witnesses th, caption, small { font-size: .85rem; font-weight: normal; color: #555; text-align: left }
mark { background: #fde7b0 }
mark.insertion, mark.omission { background: #cfe6f7; text-decoration: underline }
mark.variant, mark.lacuna { background: none; text-decoration: underline dotted }
mark.move { background: #efd7e6; font-style: italic }
code { overflow-wrap: anywhere }
</style>"""
_LEGEND = (
    '<p><small><mark>substituted</mark> · <mark class="insertion">in one only</mark> · '
    '<mark class="variant">graphic variant or lacuna</mark> · <mark class="move">moved</mark></small></p>'
)


def report(results: Sequence[Result]) -> Iterator[bytes]:
    title = results[0].title if len(results) == 1 else "Report"
    yield f"{_HEAD}<title>{_text(title)}</title><h1>{_text(title)}</h1><small>jianwen {VERSION}</small>\n".encode()
    if len(results) > 1:
        entries = (f'<li><a href="#r{place}">{_text(own.title)}</a>' for place, own in enumerate(results))
        yield f"<ol>{''.join(entries)}</ol>".encode()
    for place, result in enumerate(results):
        yield (f'<h2 id="r{place}">{_text(result.title)}</h2>' * (len(results) > 1)).encode()
        yield "\n".join(_section(result)).encode()


def _section(result: Result) -> Iterator[str]:
    yield f"<p>{_text(' '.join([result.summary, *result.notes]))}</p>"
    if isinstance(result, Ranking):
        yield from (
            f"<p><b>{_text(j.name)}</b>: {j.verdict.value}. {_text(f'{j.reason} {j.trust}')}" for j in result.judgements
        )
    if is_drawable(result):
        drawn = b"".join(figure("svg", result)).decode()
        yield drawn[drawn.index("<svg") :]
    rows = np.arange(min(len(result), _MOST_ROWS))
    if isinstance(result, Alignment):
        yield _LEGEND + _witnesses(result, "")
    elif isinstance(result, Pairs):
        yield _LEGEND
        cited = result.columns(rows)
        for row in rows.tolist():
            score = f"score {cited['score'][row]}" * (cited["score"][row] is not None)
            caption = " · ".join(filter(None, [str(row + 1), score, cited["judgement"][row], cited["note"][row]]))
            yield _witnesses(result.preview(row, _LONGEST_DIFF), caption)
    elif isinstance(result, Concordance):
        yield _concordance(result, len(rows))
    elif isinstance(result, CHARTS):
        yield f"<details><summary>The figures</summary>{_table(result, len(rows))}</details>"
    else:
        yield _table(result, len(rows))
    if len(result) > len(rows) and not isinstance(result, Alignment | Matrix):
        yield f"<p><small>The first {len(rows):,} of {len(result):,} rows. CSV holds them all.</small></p>"
    if result.request and result.shelf:
        yield f"<p><small>{_text(methods(result))}</small></p><p><code>{_text(command_line(result))}</code></p>"


def _witnesses(alignment: Alignment, caption: str) -> str:
    cells = [""] * len(alignment.witnesses)
    for segment in range(len(alignment)):
        change = alignment.change(segment)
        for place, text in enumerate(map(_text, alignment.texts(segment))):
            cells[place] += (
                text if change == Change.SAME or not text else f'<mark class="{change.name.lower()}">{text}</mark>'
            )
    names = [f"<th>{own.siglum} {_text(own.citation)}" for own in alignment.witnesses]
    if len(cells) == 2:
        body = f"<tr>{''.join(names)}<tr><td>{cells[0]}<td>{cells[1]}"
    else:
        body = "".join(f"<tr>{name}<td colspan=3>{cell}" for name, cell in zip(names, cells, strict=True))
    return f'<table class="witnesses"><caption>{_text(caption)}</caption>{body}</table>'


def _concordance(concordance: Concordance, count: int) -> str:
    cited = cite(concordance.shelf, concordance.hits[:count], context=20)
    lines = (
        f'<tr><td><small>{_text(citation(cited, row))}</small><td class="before">{_text(cited["left"][row])}'
        f"<td><mark>{_text(cited['text'][row])}</mark>{_text(cited['right'][row])}"
        for row in range(count)
    )
    return f"<table>{''.join(lines)}</table>"


def _table(result: Result, count: int) -> str:
    columns = dict(list(result.columns(np.arange(count)).items())[:_MOST_COLUMNS])
    lines = [
        "".join(f"<td{' class=number' * isinstance(cell, int | float)}>{_text(readable(cell))}" for cell in cells)
        for cells in zip(*columns.values(), strict=True)
    ]
    cut = f"<p><small>The first {_MOST_COLUMNS} columns.</small>" * (len(result.fields()) > _MOST_COLUMNS)
    head, body = "<th>".join(map(_text, columns)), "<tr>".join(lines)
    return f'<div class="wide"><table><tr><th>{head}<tr>{body}</table></div>{cut}'


def _text(text: str) -> str:
    return escape(clean(text))
