"""The default method: ridge regression on scaled frequencies, with one output for each candidate."""

from dataclasses import replace

import numpy as np

from engine.style.methods.base import Linear, Scaling, Training

PENALTY = 0.15


def ridge(training: Training) -> Linear:
    # One linear solve. Importing scikit-learn for it would take longer than the whole of a small attribution.
    scaling = Scaling.fit(training)
    vectors = scaling(training)
    # Centring again, now that the lengths are equal, gives the regression its intercept.
    scaling = replace(scaling, origin=training.weights @ vectors / len(vectors))
    vectors -= scaling.origin
    targets = np.eye(training.count)[training.owners] - 1 / training.count
    short, halves = training.halves()
    # What differs between the halves of one text is not its author, so that difference is made to score nothing.
    parts = scaling(halves)
    vectors = np.concatenate([vectors, (parts[::2] - parts[1::2]) / np.float32(np.sqrt(2))])
    targets = np.concatenate([targets, np.zeros((len(short), training.count))])
    weights = np.append(training.weights, training.weights[short])
    if len(vectors) > vectors.shape[1]:
        # The same regression, solved over the features, so that memory does not grow with the square of the texts.
        roots = np.sqrt(weights, dtype=np.float32)[:, None]
        vectors *= roots
        spread = vectors.T @ vectors + PENALTY * training.penalty * np.eye(vectors.shape[1])
        return Linear(scaling, np.linalg.solve(spread, vectors.T @ (roots * targets).astype(np.float32)).T)
    kernel = vectors @ vectors.T + np.diag(PENALTY * training.penalty / weights)
    return Linear(scaling, np.linalg.solve(kernel, targets.astype(np.float32)).T @ vectors)
