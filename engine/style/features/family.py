"""What the families of features have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from engine.text.arrays import Ints, piece_of
from engine.text.units import Unit


@dataclass(frozen=True)
class Feature:
    name: str
    search: dict[str, Any] | None = None  # the options of the search that shows it, if any does


@dataclass(frozen=True)
class Family:
    name: str
    # A row for each unit. Units follow one another and together make up all the texts.
    values: Callable[[Sequence[Unit]], sparse.sparray]
    describe: Callable[[Ints], list[Feature]]
    weight: float = 1
    is_open: bool = True  # whether it has endless features, of which the commonest are used


def per_token(counts: sparse.sparray, sizes: Ints) -> sparse.csc_array:
    counts = counts.tocsc()
    rates = np.maximum(sizes, 1).astype(np.float32)[counts.indices]
    np.divide(counts.data, rates, out=rates, dtype=np.float32)
    return sparse.csc_array((rates, counts.indices, counts.indptr), counts.shape)


def spread_in(values: sparse.sparray, known: int) -> Ints:
    """For each column, how many of the first so many rows have it."""
    values = values.tocsc()
    others = np.flatnonzero(values.indices >= known)
    spread: Ints = np.diff(values.indptr) - np.bincount(piece_of(values.indptr, others), minlength=values.shape[1])
    return spread


def listed(features: list[Feature]) -> Callable[[Ints], list[Feature]]:
    return lambda columns: [features[column] for column in columns.tolist()]
