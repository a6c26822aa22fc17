"""The features behind a candidate's score."""

from dataclasses import dataclass
from functools import partial
from typing import Protocol, runtime_checkable

import numpy as np

from engine.counts.options import PER
from engine.results.base import Evidence, Passage, Request
from engine.results.table import Column, Table
from engine.style.features.family import Feature
from engine.style.features.measuring import Sample
from engine.style.methods.base import Measured
from engine.style.methods.distances import cosine_delta
from engine.style.model import Model
from engine.style.study import Study
from engine.text.arrays import Floats, Ints
from engine.text.units import Unit


@runtime_checkable
class Additive(Protocol):
    def shares(self, texts: Measured, candidate: int) -> Floats: ...


class Explainer:
    """Shared by all the texts that one model judges. It keeps no more of the model than it needs."""

    def __init__(self, study: Study, rows: Ints, model: Model) -> None:
        self._is_exact = isinstance(model.scorer, Additive)
        self._scorer: Additive = model.scorer if isinstance(model.scorer, Additive) else cosine_delta(model.training)
        self._columns, self._features = model.columns, study.features.describe(model.columns)
        self._rates = model.training.means(model.training.rates)
        self.names = [study.names[label] for label in model.labels]
        self._text_ids = [
            tuple(study.texts[row].id for row in rows[study.labels[rows] == label]) for label in model.labels
        ]

    def table(self, unit: Unit, sample: Sample, order: Ints, place: int) -> Table:
        """Why the candidate at a place stands where it does against the leader, or the leader against the next."""
        one, other = int(order[place]), int(order[0 if place else 1])
        text = Measured(sample.values[:, self._columns].toarray(), sample.sizes, list)
        summary = f"Weights above zero speak for {self.names[one]}, below zero for {self.names[other]}."
        summary += "" if self._is_exact else " This method has no weights of its own, so these are Cosine Delta's."
        sides = [Side("this text", text.rates[0], (unit.text_id,), unit.span)]
        sides += [Side(self.names[who], self._rates[who], self._text_ids[who]) for who in (one, other)]
        weights = self._scorer.shares(text, one) - self._scorer.shares(text, other)
        return feature_table(f"{self.names[one]} or {self.names[other]}", summary, self._features, weights, sides)

    def of_windows(self, units: list[Unit], sample: Sample, scores: Floats, row: int, candidate: int | None) -> Table:
        order = np.argsort(-scores[row], kind="stable")
        return self.table(
            units[row], sample.take([row]), order, 0 if candidate is None else order.tolist().index(candidate)
        )


@dataclass(frozen=True)
class Side:
    name: str
    rates: Floats
    text_ids: tuple[int, ...]
    span: str = ""


def feature_table(title: str, summary: str, features: list[Feature], weights: Floats, sides: list[Side]) -> Table:
    ranking = np.argsort(-weights, kind="stable")
    features = [features[column] for column in ranking.tolist()]
    layout = [
        Column.of("feature", [feature.name for feature in features], is_source_text=True),
        Column("weight", (100 * weights[ranking].astype(float)).round(4), "+.2f"),
        *(Column(side.name, (PER * side.rates[ranking].astype(float)).round(3), ",.1f") for side in sides),
    ]
    return Table(
        title=title, summary=f"{summary} Rates are per {PER:,}.", layout=layout, opener=partial(_open, features, sides)
    )


def _open(features: list[Feature], sides: list[Side], row: int, column: int) -> Evidence:
    side, search = sides[max(column - 2, 0)], features[row].search
    return Request("search", side.text_ids, search | {"span": side.span}) if search else Passage(side.text_ids[0])
