"""Further evidence on one attribution: part by part, and by other means. Each is worked out when asked for."""

from dataclasses import asdict, dataclass, replace
from typing import Any, get_args

import numpy as np

from engine.errors import JianwenError
from engine.progress import silent
from engine.results.base import Passage, Request, Result, back_to
from engine.results.citations import Cited
from engine.results.pairs import Pairs, unscored
from engine.results.table import Column, Table, by_row
from engine.store.corpus import Corpus
from engine.style.features.measuring import Sample
from engine.style.recipe import FAMILIES, LETTER_METHODS, TAGGED_FAMILIES, MethodName, Recipe
from engine.style.study import Study, prepare
from engine.text.arrays import Ints
from engine.text.document import Shelf
from engine.text.units import Unit

_PARTS, _SHORTEST_PART = 40, 250
_COUNTS = (50, 100, 300, 1000, 3000)
_LETTER_METHODS = ("pair-kl", "pair-l1")  # the others are too weak for their dissent to mean anything


@dataclass(frozen=True)
class Case:
    shelf: Shelf
    recipe: Recipe
    known_names: tuple[str, ...]  # as the user gave them
    known_ids: list[int]
    unit: Unit
    leader: str

    def study(self, recipe: Recipe) -> tuple[Study, Ints]:
        """And the rows to learn from. The questioned text is the last."""
        study = prepare(
            self.shelf, list(map(self.shelf.info, self.known_ids)), [self.shelf.info(self.unit.text_id)], recipe, silent
        )
        row = len(self.known_ids)
        return study, study.written_alike(study.rows_for(row), row)[0]


def shaded_parts(case: Case, ranking: Result) -> Table:
    study, rows = case.study(case.recipe)
    tokens = int(study.features.whole.sizes[-1])
    size = max(-(-tokens // min(max(tokens // _SHORTEST_PART, 2), _PARTS)), 1)
    units, parts = study.features.parts(str(size))
    end = case.unit.end or 2**31
    places = [
        p
        for p, u in enumerate(units)
        if u.row == len(case.known_ids) and (u.end or 0) > case.unit.start and u.start < end
    ]
    scores = study.scores(rows, case.recipe, parts.take(places))
    leaders, leads = scores.argmax(axis=1), np.diff(np.sort(scores)[:, -2:]).ravel()
    favoured = np.argsort(-np.bincount(leaders, minlength=len(study.names)), kind="stable")[
        : len(set(leaders.tolist()))
    ].tolist()
    spans = np.array([(units[place].text_id, units[place].start, units[place].end) for place in places])
    shades = tuple(
        (start, stop, favoured.index(leader))
        for (_, start, stop), leader in zip(spans.tolist(), leaders.tolist(), strict=True)
    )
    shaded = Passage(case.unit.text_id, shades=shades, shade_names=tuple(study.names[label] for label in favoured))
    layout = [
        Column("start", spans[:, 1], ",d"),
        Column.of("favours", [study.names[leader] for leader in leaders]),
        Column("lead", leads.round(4), ".2f"),
        Column("text", Cited(case.shelf, spans, "text"), is_source_text=True),
    ]
    agreeing = sum(study.names[leader] == case.leader for leader in leaders)
    summary = f"{agreeing} of {len(places)} parts of {size:,} tokens favour {case.leader}."
    summary += " A part is far less sure than the whole."
    opener = by_row([replace(shaded, focus=start) for start, _, _ in shades])
    return Table(
        title="Parts",
        summary=summary,
        shelf=case.shelf,
        views=back_to(ranking, "ranking"),
        layout=layout,
        opener=opener,
    )


def agreement(case: Case, ranking: Result) -> Table:
    changes: list[tuple[str, str, dict[str, Any]]] = [("guard", "function words alone", {"features": ("function",)})]
    changes += [("guard", "names masked", {"mask_names": True})]
    changes += [("method", name, {"method": name}) for name in get_args(MethodName) if name not in LETTER_METHODS]
    changes += [("letters", name, {"method": name}) for name in _LETTER_METHODS]
    changes += [("commonest", str(count), {"commonest": count}) for count in _COUNTS]
    changes += [
        ("features", name, {"features": (name,)})
        for name in FAMILIES
        if name not in ("function", *LETTER_METHODS.values(), *TAGGED_FAMILIES)
    ]
    usual, rows, requests = case.study(case.recipe), [], []
    for kind, name, change in changes:
        recipe = replace(case.recipe, tune="none", **change)
        try:
            study, learned = usual if kind in ("method", "commonest") else case.study(recipe)
            (scores,) = study.scores(learned, recipe, _own_sample(study, case.unit))
        except JianwenError:
            continue  # these texts lack the family
        if np.ptp(scores[np.unique(study.labels[learned])]) > 1e-9:
            rank = int((scores > scores[study.names.index(case.leader)]).sum()) + 1
            rows.append((kind, name, study.names[scores.argmax()], rank))
            requests.append(Request("attribute", (case.unit.text_id,), asdict(recipe) | {"known": case.known_names}))
    kinds, names, leaders, ranks = zip(*rows, strict=True)
    layout = [
        Column.of("changing", kinds),
        Column.of("to", names),
        Column.of("nearest", leaders),
        Column.of(f"rank of {case.leader}", ranks, "d"),
    ]
    tallies = (
        f"{kind} {sum(r[3] == 1 for r in rows if r[0] == kind)} of {kinds.count(kind)}" for kind in dict.fromkeys(kinds)
    )
    summary = f"{case.leader} stays first when one thing is changed: {', '.join(tallies)}."
    return Table(
        title="Agreement",
        summary=summary,
        shelf=case.shelf,
        views=back_to(ranking, "ranking"),
        layout=layout,
        opener=by_row(requests),
    )


def masked_passages(shelf: Shelf, own: Ints, theirs: Ints, ranking: Result) -> Pairs:
    assert isinstance(shelf, Corpus)
    return replace(unscored(shelf, own, theirs, "shared, and left out"), views=back_to(ranking, "ranking"))


def _own_sample(study: Study, unit: Unit) -> Sample:
    return study.features.piece(replace(unit, row=len(study.texts) - 1))
