"""The rolling analysis: attribution of a window that slides along one text."""

from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import JianwenError
from engine.results.base import Evidence, Passage, Result, View, counted, passage_of
from engine.results.series import Series
from engine.results.table import Column, Table
from engine.store.selection import Finder
from engine.style.recipe import Recipe

_WINDOWS, _USUAL_SIZES, _STEPS = 12, (400, 5000), 4
_PLOTTED, _MOST_WINDOWS = 4, 20_000


def rolling(
    job: Job,
    *,
    window: Annotated[int, Option("In tokens; 0 suits it to the text. It moves on by a quarter.", least=0)] = 0,
    known: Annotated[tuple[str, ...], Option("Learn from these texts only, rather than all that have the label.")] = (),
    by: Annotated[Literal["plot", "windows"], Option("The plot, or a row for each window.")] = "plot",
    recipe: Recipe,
) -> Result:
    """Slide a window along one text, and plot how near it is to each candidate.

    The method and its guards are those of attribute. Some candidate is always nearest, even if none wrote it.
    """
    from engine.style.evidence import Explainer
    from engine.style.study import known_among, prepare

    text = job.only_text()
    step = max((window or int(np.clip(text.tokens // _WINDOWS, *_USUAL_SIZES))) // _STEPS, 1)
    if text.tokens > step * _MOST_WINDOWS:
        raise JianwenError(f"That would make over {_MOST_WINDOWS:,} windows. Choose a larger one.")
    job.also_read = known_among(Finder(job.corpus.texts()).select(known), recipe.target)
    study, last = prepare(job.corpus, job.also_read, [text], recipe, job.progress), len(job.also_read)
    rows, candidates = study.written_alike(study.rows_for(last), last)
    if candidates < 2:
        raise JianwenError(f"With {text.title} held out, under two candidates have texts in its writing system.")
    job.progress("Sliding the window", 0.6)
    units, windows = study.features.windows(step, _STEPS)
    model = study.fit(rows, recipe)
    scores, explainer = model.scores(study.features, windows).astype(float), Explainer(study, rows, model)
    names, leaders = explainer.names, scores.argmax(axis=1)
    wins = np.bincount(leaders, minlength=len(names))
    order = np.lexsort((-scores.mean(axis=0), -wins))

    shares = ", ".join(f"{names[who]} in {wins[who]:,}" for who in order[:_PLOTTED] if wins[who])
    summary = f"Of {counted(len(units), 'window')} of {step * _STEPS:,} tokens, nearest is {shares}."
    summary += f" The plot shows {_PLOTTED} of {len(names):,} candidates." * (len(names) > _PLOTTED)
    passages = list(map(passage_of, units))
    layout = [
        Column.of("chapter", [unit.chapter for unit in units], "d"),
        Column.of("start", [unit.start for unit in units], ",d"),
        Column.of("end", [unit.end for unit in units], ",d"),
        Column.of("nearest", [names[leader] for leader in leaders]),
        Column("lead", np.diff(np.sort(scores)[:, -2:]).ravel().round(4), ".2f"),
        *(Column(names[who], scores[:, who].round(4), "+.2f") for who in order),
    ]
    explain = partial(explainer.of_windows, units, windows, scores)
    table = Table(
        title=f"Rolling attribution of {text.title}",
        summary=summary,
        shelf=job.corpus,
        layout=layout,
        opener=partial(_open, passages, explain, order.tolist()),
    )
    plot = Series(
        title=table.title,
        summary=summary,
        shelf=job.corpus,
        views={"windows": View("each window's scores and features", Series.listed)},
        table=table,
        lines=[names[who] for who in order[:_PLOTTED]],
        values=scores[:, order[:_PLOTTED]],
        measure="score",
        names=[f"chapter {unit.chapter}, {unit.span}" for unit in units],
        chapters=[unit.chapter for unit in units],
        passages=passages,
    )
    return plot if by == "plot" else plot.view(by)


def _open(passages: list[Passage], explain: "partial[Table]", order: list[int], row: int, column: int) -> Evidence:
    return passages[row] if column < 3 else explain(row, order[column - 5] if column >= 5 else None)
