"""Ranking the candidates for each questioned text."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from math import log2

import numpy as np

from engine.errors import JianwenError
from engine.progress import Progress
from engine.results.base import View, counted
from engine.results.ranking import Judgement, Verdict
from engine.style.evidence import Explainer
from engine.style.features.measuring import Sample
from engine.style.recipe import Recipe
from engine.style.second_opinions import Case, agreement, masked_passages, shaded_parts
from engine.style.study import Study
from engine.style.trials import Trials, probabilities, right_at_length, run_trials, strength
from engine.style.verdicts import FEWEST_TOKENS, judge, trust
from engine.text.arrays import Ints
from engine.text.units import Unit

_NEARLY_ALL = 0.95


def judge_texts(
    study: Study, unit: str, recipe: Recipe, known_names: tuple[str, ...], progress: Progress
) -> list[Judgement]:
    """Judge the texts that follow the known ones."""
    features = study.features
    units, parts = features.parts(unit)
    # Texts that call for the same known works share a model.
    cases: defaultdict[tuple[str, bytes], list[int]] = defaultdict(list)
    rows_for = cache(study.rows_for)
    for place, part in enumerate(units):
        if part.row >= features.known:
            cases[features.writings[part.row], rows_for(part.row).tobytes()].append(place)
    trials_for = _shared_trials(study, recipe, [rows_for(units[places[0]].row) for places in cases.values()], progress)
    case = partial(Case, features.shelf, recipe, known_names, [text.id for text in study.texts[: features.known]])
    judged: dict[int, Judgement] = {}
    for places in cases.values():
        own = [units[place] for place in places]
        found = _judge_units(study, recipe, rows_for(own[0].row), own, parts.take(places), case, trials_for)
        judged.update(zip(places, found, strict=True))
    return [judged[place] for place in sorted(judged)]


def _shared_trials(study: Study, recipe: Recipe, row_sets: list[Ints], progress: Progress) -> Callable[[Ints], Trials]:
    """Questioned texts that hold out different known ones share the trials on what is left, if that is nearly all."""
    common = reduce(np.intersect1d, row_sets)
    done: dict[bytes, Trials] = {}

    def trials_for(rows: Ints) -> Trials:
        shared = np.intersect1d(rows, common)
        rows = shared if len(shared) >= _NEARLY_ALL * len(rows) else rows
        if rows.tobytes() not in done:
            done[rows.tobytes()] = run_trials(study, rows, recipe, progress)
        return done[rows.tobytes()]

    return trials_for


def _judge_units(
    study: Study,
    recipe: Recipe,
    rows: Ints,
    units: list[Unit],
    parts: Sample,
    case: Callable[[Unit, str], Case],
    trials_for: Callable[[Ints], Trials],
) -> Iterator[Judgement]:
    features = study.features
    held_out = features.known - len(rows)
    rows, candidates_alike = study.written_alike(rows, units[0].row)
    if len(np.unique(study.labels[rows])) < 2:
        raise JianwenError(
            f"With {units[0].name} and its editions held out, under two candidates are left. Add more known texts."
        )
    trials, model = trials_for(rows), study.fit(rows, recipe)
    explainer, all_scores = Explainer(study, rows, model), model.scores(features, parts)
    strengths = strength(all_scores, all_scores.argmax(axis=1))
    # Lengths are rounded to a power of two, so that many texts share a few trials.
    at_power = cache(lambda power: right_at_length(study, rows, recipe, 2**power))
    masked_spans = cache(features.masked_spans)

    for place, (unit, scores) in enumerate(zip(units, all_scores, strict=True)):
        text, tokens, order = study.texts[unit.row], int(parts.sizes[place]), np.argsort(-scores, kind="stable")
        ranked, chances = (
            [explainer.names[candidate] for candidate in order],
            probabilities(scores, trials.sharpness)[order].tolist(),
        )
        verdict, reason = judge(ranked[0], strengths[place], chances[0], tokens, trials)
        if not candidates_alike:
            verdict, reason = Verdict.NONE, "No candidate has a text in this writing system."
            chances = [1 / len(ranked)] * len(ranked)
        elif candidates_alike == 1 and verdict != Verdict.TOO_SHORT:
            verdict, reason = Verdict.UNCERTAIN, "Only one candidate has a text in this writing system."
        if held_out:
            sameness = "work" if recipe.target == "author" else "work or author"
            reason += f" Held out as the same {sameness}: {counted(held_out, 'known text')}."
        own, theirs = masked_spans(unit.row)
        inside = (own[:, 2] > unit.start) & (own[:, 1] < (unit.end or 2**31))
        views = {
            "parts": View("which candidate each part favours", partial(shaded_parts, case(unit, ranked[0]))),
            "agreement": View("other methods, features and counts", partial(agreement, case(unit, ranked[0]))),
        }
        if not candidates_alike:
            views.clear()
        elif inside.any():
            reason += f" Left out: {counted(len(np.unique(own[inside], axis=0)), 'passage')} shared with known texts."
            views["shared"] = View(
                "the passages left out", partial(masked_passages, features.shelf, own[inside], theirs[inside])
            )
        reliability = (
            trust(trials, tokens, lambda length: at_power(round(log2(max(length, FEWEST_TOKENS)))))
            if candidates_alike
            else ""
        )
        explain = partial(explainer.table, unit, parts.take([place]), order)
        yield Judgement(
            text.title if unit.end is None else unit.name,
            text.source,
            tokens,
            verdict,
            reason,
            reliability,
            ranked,
            chances,
            explain,
            views,
            bool(candidates_alike),
        )
