"""Ranking the candidates for each questioned text."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from engine.errors import JianwenError
from engine.progress import Progress
from engine.results.ranking import Judgement, Verdict
from engine.style.candidates import Candidates
from engine.style.evidence import Explainer
from engine.style.features import Features, measure
from engine.style.model import fit
from engine.style.trials import probabilities, run_trials
from engine.style.verdicts import judge, trust
from engine.text.arrays import Ints
from engine.text.document import Shelf, TextInfo
from engine.text.folding import Fold


def judge_texts(
    shelf: Shelf, questioned: list[TextInfo], candidates: Candidates, unit: str, fold: Fold, progress: Progress
) -> list[Judgement]:
    texts = list({text.id: text for text in candidates.texts + questioned}.values())
    features = measure(shelf, texts, len(candidates.texts), unit, fold, progress)
    writing_of = {text.id: writing for text, writing in zip(texts, features.writings, strict=True)}
    units_of = defaultdict(list)
    for place, part in enumerate(features.units):
        units_of[part.text_id].append(place)

    # Texts that call for the same known works share a model.
    cases: defaultdict[tuple[str, tuple[int, ...]], list[int]] = defaultdict(list)
    for text in questioned:
        cases[writing_of[text.id], tuple(candidates.rows_that_are(text).tolist())] += units_of[text.id]
    judged: dict[int, Judgement] = {}
    for (writing, itself), places in cases.items():
        judged.update(_judge_units(shelf, features, candidates, writing, np.array(itself, int), places, fold, progress))
    return [judged[place] for text in questioned for place in units_of[text.id]]


def _judge_units(
    shelf: Shelf,
    features: Features,
    candidates: Candidates,
    writing: str,
    itself: Ints,
    places: list[int],
    fold: Fold,
    progress: Progress,
) -> Iterator[tuple[int, Judgement]]:
    rows = np.setdiff1d(np.arange(len(candidates.texts)), itself)
    alike = rows[np.array(features.writings)[rows] == writing]
    authors_alike = len(np.unique(candidates.authors[alike]))
    rows = alike if authors_alike > 1 else rows
    if len(np.unique(candidates.authors[rows])) < 2:
        raise JianwenError(
            f"With {features.units[places[0]].name} held out, only one author is left. Add more known texts."
        )
    trials = run_trials(features, candidates, rows, progress)
    model = fit(features, rows, candidates.authors[rows])
    names = [candidates.names[author] for author in model.authors]
    text_ids = [
        tuple(candidates.texts[row].id for row in rows[candidates.authors[rows] == author]) for author in model.authors
    ]
    explainer = Explainer(model, features.spell(model.columns), names, text_ids, fold)

    for place, scores in zip(places, model.scores(features.parts[places]), strict=True):
        unit, tokens = features.units[place], int(features.unit_sizes[place])
        order = np.argsort(-scores, kind="stable")
        chances = probabilities(scores, trials.sharpness)[order].tolist()
        verdict, reason = judge(names[order[0]], scores.max(), chances[0], tokens, trials)
        if not authors_alike:
            verdict, reason = Verdict.NONE, "No candidate has a text in this writing system."
            chances = [1 / len(names)] * len(names)
        elif authors_alike == 1 and verdict != Verdict.TOO_SHORT:
            verdict, reason = Verdict.UNCERTAIN, "Only one candidate has a text in this writing system."
        reason += " It was held out of the known texts." if len(itself) else ""
        explain = partial(explainer.table, unit, features.parts[[place]], order)
        ranked = [names[author] for author in order]
        source = shelf.info(unit.text_id).source
        name = shelf.info(unit.text_id).title if unit.end is None else unit.name
        yield (
            place,
            Judgement(name, source, tokens, verdict, reason, trust(trials, len(names)), ranked, chances, explain),
        )
