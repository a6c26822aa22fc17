"""From counts to vectors."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, TypeVar

import numpy as np

from engine.analysis import Option
from engine.counts.options import Counting
from engine.counts.table import Counts
from engine.errors import JianwenError
from engine.results.base import counted
from engine.text.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Weighting: TypeAlias = Literal["auto", "tf", "tf-idf", "log-tf-idf", "z-scores", "style"]
WeightingOption: TypeAlias = Annotated[
    Weighting, Option("tf-idf favours subject; z-scores and style, which also allows for length, favour habit.")
]
Vectors: TypeAlias = "Floats | csr_array"
_Kind = TypeVar("_Kind", Floats, "csr_array")

EVERY_TERM = 2**31
_MOST_CELLS = 60_000_000


def chosen_terms(
    counts: Counts, counting: Counting, usual: int, *, dense: bool, fitted: Ints | None = None, fewest_units: int = 2
) -> Counts:
    """The commonest terms of the fitted units, and no more than memory allows if every cell is to be held."""
    units = len(counts.units if fitted is None else fitted)
    if units < fewest_units:
        raise JianwenError(
            f"This needs at least {fewest_units} units, and there {'is 1' if units == 1 else f'are {units}'}. "
            "Choose more texts, or a smaller unit."
        )
    most = counting.most(usual)
    counts = counts.commonest(
        min(most, _MOST_CELLS // (len(counts.units) * len(counts.kinds))) if dense else most, fitted
    )
    if not len(counts.terms):
        raise JianwenError(f"None of these terms occurs in the {counted(units, 'unit')}. Choose other terms.")
    return counts


def is_dense(weighting: Weighting) -> bool:
    return weighting in ("z-scores", "style")


def weighted(counts: Counts, weighting: Weighting, fitted: Ints | None = None) -> Vectors:
    """A row for each unit. Means, spreads and document frequencies come from the fitted units alone."""
    rows = slice(None) if fitted is None else fitted
    if is_dense(weighting):
        values: Floats = counts.rates().toarray()
        if weighting == "style":
            values = excess_roots(values, counts.sizes, values[rows].mean(axis=0))
        values -= values[rows].mean(axis=0)
        values *= over(1, values[rows].std(axis=0, ddof=1))
        return values
    sparse = counts.values.astype(np.float32).log1p() if weighting == "log-tf-idf" else counts.rates()
    if weighting != "tf":
        known = counts if fitted is None else counts.only(fitted)
        sparse.data *= np.log(len(known.units) / np.maximum(known.spread(), 1))[sparse.indices]
    return sparse


def excess_roots(rates: Floats, sizes: Ints, usual: Floats) -> Floats:
    """Square roots of rates, less what texts of these lengths would show at the usual rates.

    A short text lacks most rare terms by chance, and would otherwise resemble whatever uses fewest of them.
    For a Poisson count with mean m, the mean square root is close to m / √(1 + m).
    """
    expected = usual + (1 / np.maximum(sizes, 1)).astype(np.float32)[:, None]
    np.divide(usual, np.sqrt(expected, out=expected), out=expected)
    excess: Floats = np.subtract(np.sqrt(rates), expected, out=expected)
    return excess


def over(numerator: Floats | float, spread: Floats) -> Floats:
    """A quotient that is zero for a term that never varies."""
    quotient: Floats = np.divide(numerator, spread, out=np.zeros_like(spread), where=spread > 1e-7)
    return quotient


def unit_length(vectors: _Kind) -> _Kind:
    """In place, whether dense or sparse."""
    if isinstance(vectors, np.ndarray):
        vectors *= over(1, np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]
    else:
        vectors.data *= np.repeat(over(1, np.sqrt((vectors * vectors).sum(axis=1))), np.diff(vectors.indptr))
    return vectors


def dense(vectors: Vectors) -> Floats:
    return vectors if isinstance(vectors, np.ndarray) else vectors.toarray()


def products(these: Any, those: Any) -> Floats:
    """Every row of one with every row of the other."""
    if isinstance(these, np.ndarray):
        return dense(these @ those.T)
    # Widespread terms make nearly all of the work, and dense arithmetic does that part many times faster.
    spread = np.bincount(those.indices, minlength=those.shape[1]) * np.bincount(these.indices, minlength=those.shape[1])
    is_wide = spread > these.shape[0] * those.shape[0] / 300
    total = dense(these[:, ~is_wide] @ those[:, ~is_wide].T)
    wide = np.flatnonzero(is_wide)
    for columns in np.array_split(wide, len(wide) * sum(total.shape) // _MOST_CELLS + 1):
        total += dense(these[:, columns]) @ dense(those[:, columns]).T
    return total
