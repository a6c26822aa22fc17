"""The spectrum analysis: the translation operator's portrait, and its other views."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

import numpy as np

from engine.analysis import Job, Option
from engine.errors import JianwenError
from engine.letters.comparing import Aligned, distances
from engine.letters.formulas.operator import Operator, pair_counts
from engine.letters.sides import Entry, Reading, read_sides
from engine.results.base import Evidence, Pending, Request, Result, View, back_to, counted
from engine.results.curves import Curves, Line
from engine.results.matrix import Axis, Matrix
from engine.results.panels import Panels
from engine.results.scatter import Ground, Grouping, Scatter
from engine.results.table import Column, Table, by_row
from engine.text.arrays import Floats

_SIDE_BY_SIDE, _MOST_CURVES = 2, 8
_ACROSS, _UP = 60, 14  # grid points; the lower half of the plane mirrors the upper
_USUAL_REACH = 0.05  # ε‖P‖; the class of all other Chinese characters makes the norm large
_RADII = np.arange(0.05, 1.2, 0.04).round(2)
_TRUST = "A portrait shows the language far more than the author, and cannot tell a translation from an original."


@dataclass(frozen=True)
class _Spectrum:
    entry: Entry
    operator: Operator
    lag: int

    @property
    def mu(self) -> float | None:
        place = self.operator.most_negative
        return None if place is None else float(self.operator.eigenvalues[place].real)

    @property
    def names(self) -> list[str]:
        return [self.entry.alphabet.names[letter] for letter in self.operator.letters]

    @property
    def subconscious(self) -> Floats:
        return self.operator.subconscious(len(self.entry.alphabet))


def spectrum(
    job: Job,
    *,
    lag: Annotated[int, Option("How many places one letter stands after the other.", least=1, most=10**6)] = 1,
    epsilon: Annotated[
        float, Option("The widest ε-spectrum that is shaded; 0 suits it to the text.", least=0, most=0.5)
    ] = 0,
    by: Annotated[
        Literal["plot", "eigenvalues", "operator", "dichotomy", "vectors", "texts", "distances"],
        Option("The portrait, or another view."),
    ] = "plot",
    reading: Reading,
) -> Result:
    """What is its spectral portrait?

    Draws the eigenvalues and ε-spectrum of the operator that leads from each letter to the next. Two texts stand side
    by side, and more share one plot. Pool by author to compare authors.
    """
    spectra = [
        _Spectrum(side.entry, Operator.of(pair_counts(side.letters, len(side.entry.alphabet), lag)), lag)
        for side in read_sides(job, reading)
    ]
    job.progress("Drawing the portrait", 0.9)
    is_apart = len(spectra) <= _SIDE_BY_SIDE
    plots = [_scatter([own], _ground(own, spectra, epsilon)) for own in spectra] if is_apart else [_scatter(spectra)]
    mus = [own.mu for own in spectra if own.mu is not None]
    told = " and ".join(f"{mu:.3f}" for mu in mus) if is_apart or not mus else f"{min(mus):.2f} to {max(mus):.2f}"
    summary = f"μ, the most negative eigenvalue, is {told}." if mus else "No eigenvalue is negative."
    values = np.concatenate([own.operator.eigenvalues for own in spectra])
    layout = [
        Column.of("doc", [own.entry.name for own in spectra for _ in own.operator.letters]),
        *(Column(name, part.round(9) + 0, "+.4f") for name, part in (("real", values.real), ("imag", values.imag))),
        Column("modulus", np.abs(values).round(9), ".4f"),
    ]
    about = "L1 between the texts' vectors S. It names an author far less surely than letter pairs do."
    aligned = Aligned.by_letter([own.entry for own in spectra], [own.subconscious for own in spectra])
    portrait = Panels(
        title="Spectral portrait",
        summary=f"{summary} {_TRUST}",
        views={
            "eigenvalues": View("the figures", Panels.listed),
            "vectors": View("S and S*, letter by letter", partial(_subconscious, spectra, aligned)),
            "dichotomy": View("the dichotomy parameter by radius", partial(_dichotomy, spectra[:_MOST_CURVES])),
            "operator": View("the probability of each letter after each", partial(_operator, spectra[0])),
            "texts": View("μ for each text", partial(_by_text, spectra)),
            "distances": View("between the texts' S", partial(distances, "Distances of S", about, aligned)),
        },
        plots=plots,
        table=Table(title="Eigenvalues", layout=layout, opener=by_row([e for plot in plots for e in plot.evidence])),
    )
    return portrait if by == "plot" else portrait.view(by)


def _ground(own: _Spectrum, spectra: list[_Spectrum], epsilon: float) -> Ground:
    """On a grid that frames all the spectra, and is finest about zero, where most eigenvalues lie."""
    values = np.concatenate([other.operator.eigenvalues for other in spectra])
    norm = max(other.operator.norm for other in spectra)
    epsilon = epsilon or float(f"{_USUAL_REACH / norm:.1g}")
    margin = 0.05 + 2 * epsilon * norm

    def axis(low: float, high: float, count: int) -> Floats:
        points: Floats = np.sinh(np.linspace(np.arcsinh(8 * low), np.arcsinh(8 * high), count)) / 8
        return points

    xs = axis(values.real.min() - margin, 1 + margin, _ACROSS)
    xs = np.union1d(xs, [1, own.mu or 1])
    ys = axis(0, values.imag.max() + margin, _UP)
    upper = own.operator.least_epsilons(xs + 1j * ys[:, None])
    levels = (epsilon / 4, epsilon / 2, epsilon)
    return Ground("ε ≤", xs, np.append(-ys[:0:-1], ys), np.vstack([upper[:0:-1], upper]), levels)


def _scatter(spectra: list[_Spectrum], ground: Ground | None = None) -> Scatter:
    points = [(own, place) for own in spectra for place in range(len(own.operator.letters))]
    values = np.concatenate([own.operator.eigenvalues for own in spectra])
    owners = np.repeat(np.arange(len(spectra)), [len(own.operator.letters) for own in spectra])
    groups = Grouping("text", ["eigenvalue"] if ground else [own.entry.name for own in spectra], owners)
    return Scatter(
        title=spectra[0].entry.name,
        names=[f"{own.entry.name}, eigenvalue {place + 1}" for own, place in points],
        labels=["μ" * bool(ground and place == own.operator.most_negative) for own, place in points],
        evidence=[Pending("Eigenvectors", partial(_eigenvectors, own, place)) for own, place in points],
        points=np.column_stack([values.real, values.imag]),
        axes=("real", "imag"),
        colours=groups,
        marks=groups,
        is_projected=np.zeros(len(points), bool),
        ground=ground,
    )


def _eigenvectors(own: _Spectrum, place: int) -> Table:
    operator, value = own.operator, own.operator.eigenvalues[place]
    vectors = {"right": operator.right_vector(place), "left": operator.left_vector(place)}
    layout = [
        Column.of("letter", own.names, is_source_text=True),
        Column.of_figures("frequency", operator.frequencies, ".4f"),
        *(Column.of_figures(name, vector.real, "+.4f") for name, vector in vectors.items()),
        *(Column.of_figures(f"{name}_imag", vector.imag, "+.4f") for name, vector in vectors.items() if value.imag),
    ]
    return Table(
        title=f"Eigenvalue {value if value.imag else value.real:.3f}",
        summary=f"Its right and left eigenvectors in {own.entry.name}, each of length 1 in L1.",
        layout=layout,
        opener=by_row([own.entry.uses_of(letter) for letter in operator.letters.tolist()]),
    )


def _subconscious(spectra: list[_Spectrum], aligned: Aligned, portrait: Result) -> Curves:
    if all(own.mu is None for own in spectra):
        raise JianwenError("No eigenvalue is negative, so there is no S. Try another lag.")
    layout = [Column("rank", np.arange(1, len(aligned.names) + 1), "d")]
    first, is_single = spectra[0].operator, len(spectra) == 1
    layout += [
        Column.of_figures("S" if is_single else entry.name, np.where(letters >= 0, values, np.nan), "+.4f")
        for entry, values, letters in zip(aligned.entries, aligned.values, aligned.letters, strict=True)
    ]
    if is_single and first.most_negative is not None:
        left = np.zeros(len(aligned.names))
        left[first.letters] = first.left_vector(first.most_negative).real
        layout.append(Column.of_figures("S*", left, "+.4f"))
    lines = [Line(column) for column in range(1, len(layout))]
    layout.append(Column.of("letter", aligned.names, is_source_text=True))
    return Curves(
        title="The vector S",
        summary="μ's right eigenvector S, Orlov's subconscious vector; for one text, also the left one, S*. "
        "In an alphabet they mostly part vowels from consonants.",
        views=back_to(portrait, "plot"),
        table=Table(title="", layout=layout, opener=partial(_open_letter, aligned)),
        lines=lines,
        measure="weight",
        label=len(layout) - 1,
    )


def _open_letter(aligned: Aligned, row: int, column: int) -> Request | None:
    return aligned.uses(column - 1 if 0 < column <= len(aligned.entries) else 0, row)


def _dichotomy(spectra: list[_Spectrum], portrait: Result) -> Curves:
    layout = [Column("radius", _RADII, ".2f")]
    layout += [
        Column.of_figures(own.entry.name if len(spectra) > 1 else "dichotomy", own.operator.dichotomy(_RADII), ",.1f")
        for own in spectra
    ]
    return Curves(
        title="Dichotomy",
        summary="Low where a circle about zero passes clear of the spectrum, and high where it nearly meets it. "
        "A point opens the eigenvalue nearest to its circle.",
        views=back_to(portrait, "plot"),
        table=Table(title="", layout=layout, opener=partial(_open_circle, spectra)),
        lines=[Line(column) for column in range(1, len(layout))],
        measure="dichotomy",
        log_y=True,
    )


def _open_circle(spectra: list[_Spectrum], row: int, column: int) -> Evidence:
    own = spectra[max(column - 1, 0)]
    return _eigenvectors(own, int(np.abs(np.abs(own.operator.eigenvalues) - _RADII[row]).argmin()))


def _operator(own: _Spectrum, portrait: Result) -> Matrix:
    axis, matrix = Axis(own.names, list(range(1, len(own.names) + 1))), own.operator.matrix.T
    cells = np.flatnonzero(matrix)
    return Matrix(
        title=f"Operator of {own.entry.name}",
        summary=f"For the letter of each row, the percentage of each letter {counted(own.lag, 'place')} after it.",
        views=back_to(portrait, "plot"),
        down=axis,
        across=axis,
        cells=cells,
        values=(100 * matrix.ravel()[cells]).round(4),
        measure="percent",
        opener=partial(_open_pair, own),
    )


def _open_pair(own: _Spectrum, row: int, column: int) -> Request:
    query = own.entry.alphabet.pair_pattern(own.operator.letters[row], own.operator.letters[column], own.lag)
    return Request("search", own.entry.text_ids, {"query": query, "regex": True})


def _by_text(spectra: list[_Spectrum], portrait: Result) -> Table:
    layout = [
        Column.of("doc", [own.entry.name for own in spectra]),
        Column.of_figures("mu", [own.mu for own in spectra], "+.3f"),
        Column.of("alphabet", [len(own.names) for own in spectra], "d"),
    ]
    opener = by_row([own.entry.alone("spectrum", lag=own.lag) for own in spectra])
    return Table(title="μ", summary=portrait.summary, views=back_to(portrait, "plot"), layout=layout, opener=opener)
