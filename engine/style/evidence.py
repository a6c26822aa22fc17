"""The features behind a candidate's score."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from engine.counts.options import PER
from engine.results.base import Request
from engine.results.table import Column, Table
from engine.style.model import Model
from engine.text.arrays import Ints
from engine.text.folding import Fold
from engine.text.units import Unit


@dataclass(frozen=True)
class Explainer:
    """Shared by all the texts that one model judges."""

    model: Model
    spellings: list[str]
    names: list[str]  # these two go by the model's authors
    text_ids: list[tuple[int, ...]]
    fold: Fold

    def table(self, unit: Unit, row: sparse.csr_array, order: Ints, place: int) -> Table:
        """Why the candidate at a place stands where it does against the leader, or the leader against the next."""
        author, rival = order[place], order[0 if place else 1]
        model = self.model
        shares = model.vectors(row)[0] * (model.coefficients[author] - model.coefficients[rival])
        ranking = np.argsort(-shares, kind="stable")
        rates = [row[:, model.columns].toarray()[0], model.rates[author], model.rates[rival]]
        names = ["this text", self.names[author], self.names[rival]]
        features = [self.spellings[column] for column in ranking]
        layout = [
            Column.of("feature", features, is_source_text=True),
            Column("weight", (100 * shares[ranking].astype(float)).round(4), "+.2f"),
            *(
                Column(name, (PER * rate[ranking].astype(float)).round(3), ",.1f")
                for name, rate in zip(names, rates, strict=True)
            ),
        ]
        options = {"fold": self.fold, "apostrophes": False}
        here = Request("search", (unit.text_id,), options | {"span": unit.span})
        searches = [here, here, here, *(Request("search", self.text_ids[who], options) for who in (author, rival))]
        summary = f"Weights above zero speak for {names[1]}, below zero for {names[2]}. Rates are per {PER:,} tokens."
        return Table(
            title=f"{names[1]} or {names[2]}", summary=summary, layout=layout, opener=partial(_open, features, searches)
        )


def _open(features: list[str], searches: list[Request], row: int, column: int) -> Request:
    search = searches[column]
    return Request(search.analysis, search.text_ids, {**search.options, "query": features[row]})
