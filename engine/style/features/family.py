"""What the families of features have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from engine.text.arrays import Ints
from engine.text.units import Unit


@dataclass(frozen=True)
class Feature:
    name: str
    search: dict[str, Any] | None = None  # the options of the search that shows it, if any does


@dataclass(frozen=True)
class Family:
    name: str
    # A row for each unit. Units follow one another and together make up all the texts.
    values: Callable[[Sequence[Unit]], sparse.csr_array]
    describe: Callable[[Ints], list[Feature]]
    weight: float = 1
    is_open: bool = True  # whether it has endless features, of which the commonest are used


def per_token(counts: sparse.csr_array, sizes: Ints) -> sparse.csr_array:
    rates = counts.astype(np.float32)
    rates.data /= np.repeat(np.maximum(sizes, 1), np.diff(rates.indptr))
    return rates


def listed(features: list[Feature]) -> Callable[[Ints], list[Feature]]:
    return lambda columns: [features[column] for column in columns.tolist()]
