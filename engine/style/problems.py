"""Setting verification problems, and trials whose answers are known, from a corpus or from PAN's folders."""

import itertools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.analysis import Job
from engine.errors import CallError
from engine.sources.pan import PanProblem, read_problems, read_truth
from engine.style.features.measuring import Features
from engine.style.impostors import Problem
from engine.style.recipe import Measuring
from engine.text.arrays import Ints
from engine.text.document import TextInfo
from engine.text.folding import fold_forms

_MOST_TRIALS = 300


@dataclass(frozen=True)
class Examination:
    features: Features
    problems: list[Problem]
    trials: list[Problem]
    answers: list[bool]


def from_corpus(job: Job, against: list[TextInfo], questioned: list[TextInfo], recipe: Measuring) -> Examination:
    """Impostors are the rest of the corpus, less whatever has the same label as a known text."""
    asked = {text.id for text in questioned}
    pool = [text for text in {text.id: text for text in against + job.corpus.texts()}.values() if text.id not in asked]
    named = {text.id for text in against}
    known = [row for row, text in enumerate(pool) if text.id in named]
    if not known:
        raise CallError("A text cannot be verified against itself. Name another.")
    job.also_read = pool
    features = Features(job.corpus, pool + questioned, len(pool), recipe, job.progress)
    # The empty label sorts first, and so is 0.
    labels = _numbered(["", *(text.labels.get(recipe.target, "") for text in pool)])[1:]
    authors = _numbered([text.author or f"#{text.id}" for text in pool + questioned])

    def problem(name: str, rows: list[int], row: int) -> Problem:
        apart = np.sort(np.array(rows, np.int64))
        apart = apart[np.isin(apart, features.others_than(row))]
        apart = apart[authors[apart] != authors[row]] if recipe.target != "author" else apart
        # A real stranger has no fellows among the impostors, so neither may a trial's.
        involved = np.array([*rows, row] if row < len(pool) else rows, np.int64)
        alike = np.flatnonzero(np.isin(labels, labels[involved]) & (labels > 0))
        return Problem(name, apart.tolist(), row, alike.tolist())

    problems = [problem(text.title, known, row) for row, text in enumerate(questioned, len(pool))]
    if empty := [p.name for p in problems if not p.known]:
        sameness = "work" if recipe.target == "author" else "work or author"
        raise CallError(f"{empty[0]} is the same {sameness} as what it is verified against. Name another.")
    generator, trials, answers = np.random.default_rng(0), [], []
    labelled = np.flatnonzero((labels > 0) & (features.writings[: len(pool)] == features.writings[len(pool)]))
    for row in generator.permutation(labelled)[:_MOST_TRIALS].tolist():
        rivals = labelled[labels[labelled] != labels[row]]
        for label in [labels[row], *([labels[generator.choice(rivals)]] if len(rivals) else [])]:
            # A trial knows as many texts as the real problem does.
            others = generator.permutation(labelled[(labels[labelled] == label) & (labelled != row)])[: len(known)]
            if (trial := problem("", others.tolist(), row)).known:
                trials.append(trial)
                answers.append(label == labels[row])
    return Examination(features, problems, trials, answers)


def _numbered(names: list[str]) -> Ints:
    return np.unique(fold_forms(names), return_inverse=True)[1]


def from_pan(job: Job, folder: Path, train: Path | None, recipe: Measuring) -> Examination:
    """Impostors are the other problems' known texts, and all the training texts."""
    job.progress("Reading the problems", 0)
    asked = read_problems(job.corpus, folder)
    solved = read_problems(job.corpus, train) if train else []
    pool = {text.digest: text for problem in asked + solved for text in problem.known} | {
        p.unknown.digest: p.unknown for p in solved
    }
    rows = {digest: row for row, digest in enumerate(pool)}
    features = Features(
        job.corpus, [*pool.values(), *(problem.unknown for problem in asked)], len(pool), recipe, job.progress
    )

    def known_rows(problem: PanProblem) -> list[int]:
        return [rows[text.digest] for text in problem.known]

    problems = [Problem(p.name, known_rows(p), row, []) for row, p in enumerate(asked, len(pool))]
    if train:
        return Examination(
            features,
            problems,
            [Problem("", known_rows(p), rows[p.unknown.digest], []) for p in solved],
            read_truth(train, solved),
        )
    # With no answers given, a known text matches its fellows, and is taken not to match another problem's.
    several = [p.known for p in problems if len(set(p.known)) > 1]
    trials = [Problem("", known[1:], known[0], []) for known in several]
    trials += [
        Problem("", known[1:], other[0], []) for known, other in itertools.pairwise(several) if other[0] not in known
    ]
    return Examination(features, problems, trials, [place < len(several) for place in range(len(trials))])
