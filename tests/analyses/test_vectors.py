"""Similarity, maps, topics and embeddings."""

import random
import sys

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist
from scipy.stats import zscore

from engine.errors import CallError, JianwenError
from engine.vectors.weights import products

WORKED = {"A": (1, 1, 1, 1, 1, 2, 1, 1, 0, 0), "B": (1, 0, 0, 0, 1, 1, 1, 1, 0, 0), "C": (0, 0, 0, 0, 0, 1, 1, 0, 1, 1)}
COUNTS = np.random.default_rng(4).integers(1, 30, (9, 6))
RATES = COUNTS / COUNTS.sum(axis=1, keepdims=True)


def spelled(counts):
    return " ".join(f"w{term}" for term, count in enumerate(counts) for _ in range(count))


def numbered(authors="         "):
    return {
        f"{author}/t{n}".lstrip(" /"): spelled(row) for n, (author, row) in enumerate(zip(authors, COUNTS, strict=True))
    }


def cells(matrix):
    return {(row["row"], row["column"]): row[matrix.measure] for row in matrix.records()}


def points(plot):
    return np.array([(row["x"], row["y"]) for row in plot.records()])


def test_the_worked_cosines(fill, run):
    corpus = fill({name: spelled(counts) for name, counts in WORKED.items()})
    heatmap = run(corpus, "similarity", weighting="tf")
    assert (cells(heatmap)["A", "B"], cells(heatmap)["A", "C"]) == pytest.approx((0.809, 0.452), abs=5e-4)
    terms = list(heatmap.beneath(0, 1).records())
    assert terms[0]["term"] == "w5"
    assert sum(term["part"] for term in terms) == pytest.approx(0.809, abs=5e-4)


def test_idf_is_the_plain_logarithm(fill, run):
    counts = np.array(list(WORKED.values()))
    vectors = counts * np.log(3 / (counts > 0).sum(axis=0))
    found = cells(run(fill({name: spelled(row) for name, row in WORKED.items()}), "similarity"))
    assert [found["A", "B"], found["A", "C"], found["B", "C"]] == pytest.approx(1 - pdist(vectors, "cosine"), abs=1e-5)


def test_delta_and_a_chosen_vocabulary(fill, run):
    z = zscore(RATES, ddof=1)[:, [0, 2, 5]]
    heatmap = run(fill(numbered()), "similarity", measure="delta", terms="w0 w2 w5")
    assert cells(heatmap)["t1", "t7"] == pytest.approx(cdist(z, z, "cityblock")[1, 7] / 3, abs=1e-4)
    nearest = next(heatmap.view("pairs").records())
    assert nearest["delta"] == pytest.approx(pdist(z, "cityblock").min() / 3, abs=1e-4)
    spread = heatmap.beneath(1, 7).beneath(0, 0)
    assert [row["count"] for row in spread.records()] in COUNTS.T.tolist()


def test_products_of_sparse_rows_are_exact():
    generator = np.random.default_rng(0)
    rows = generator.random((60, 200)) * (generator.random((60, 200)) < np.geomspace(1, 0.005, 200))
    assert products(sparse.csr_array(rows[:20]), sparse.csr_array(rows)) == pytest.approx(rows[:20] @ rows.T)


def test_pca_agrees_with_an_eigendecomposition_that_never_saw_the_disputed_text(fill, run):
    z = (RATES - RATES[:8].mean(axis=0)) / RATES[:8].std(axis=0, ddof=1)
    variances, axes = np.linalg.eigh(np.cov(z[:8].T))
    plot = run(fill(numbered("AAAABBBB ")), "pca", weighting="z-scores")
    assert np.abs(points(plot)) == pytest.approx(np.abs(z @ axes[:, [-1, -2]]), abs=1e-3)
    assert [row["projected"] for row in plot.records()] == [False] * 8 + [True]
    shares = [row["variance"] for row in plot.view("variance").records()]
    assert shares == pytest.approx(variances[::-1] / variances.sum(), abs=1e-4)
    loadings = {row["term"]: abs(row["PC1"]) for row in plot.view("loadings").records()}
    assert [loadings[f"w{term}"] for term in range(6)] == pytest.approx(np.abs(axes[:, -1]), abs=1e-3)


def test_colours_and_marks_follow_any_label(fill, run):
    corpus = fill(numbered("AAAABBBB "))
    corpus.relabel([1, 2], {"period": "漢"})
    corpus.relabel([3], {"period": "汉"})
    found = [(row["colour"], row["mark"]) for row in run(corpus, "pca", colour="Period", marks="author").records()]
    assert found[2:5] == [("漢", "A"), ("no label", "A"), ("no label", "B")]
    with pytest.raises(CallError, match="author, period"):
        run(corpus, "pca", colour="genre")


def test_mds_keeps_distances_that_fit_a_plane(fill, run):
    corpus = fill(dict(list(numbered().items())[:3]))
    deltas = cells(run(corpus, "similarity", measure="delta"))
    expected = [deltas["t0", "t1"], deltas["t0", "t2"], deltas["t1", "t2"]]
    assert pdist(points(run(corpus, "mds"))) == pytest.approx(expected, abs=1e-4)


@pytest.fixture
def two_subjects(fill):
    generator, subjects = random.Random(1), (["sail", "wave", "mast", "deck"], ["plough", "seed", "barn", "field"])
    return fill(
        {
            f"{'SL'[number % 2]}/t{number}": " ".join(generator.choices([*subjects[number % 2], "the", "of"], k=150))
            for number in range(12)
        }
    )


@pytest.mark.parametrize("method", ["nmf", "lda"])
def test_planted_topics_are_found(two_subjects, run, method):
    table = run(two_subjects, "topics", k=2, method=method, unit="work")
    found = {frozenset(row["terms"].split()[:4]) for row in table.records()}
    assert found == {frozenset({"sail", "wave", "mast", "deck"}), frozenset({"plough", "seed", "barn", "field"})}
    assert len({int(row["unit"][1:]) % 2 for row in list(table.beneath(0, 1).records())[:6]}) == 1


def test_embeddings_put_words_and_texts_of_one_subject_together(two_subjects, run):
    pytest.importorskip("gensim")
    table = run(two_subjects, "neighbours", word="SAIL")
    assert {row["term"] for row in list(table.records())[:3]} == {"wave", "mast", "deck"}
    assert table.beneath(0, 1).title.removeprefix("Neighbours of ") == next(table.records())["term"]
    assert list(run(two_subjects, "neighbours", word="sail").records()) == list(table.records())
    assert [row["cluster"] for row in run(two_subjects, "cluster", k=2, embeddings=True).records()] == [1, 2] * 6


def test_a_missing_extra_says_how_to_install_it(two_subjects, run, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(JianwenError, match=r"\[word2vec\]"):
        run(two_subjects, "neighbours", word="sail")


def test_the_four_chapters_of_alice_spread_over_the_twelve(real, run):
    heatmap = run(real("alice"), "similarity")
    values = heatmap.values.reshape(12, 4)
    assert (values[[0, 1, 2, 3, 4, 7, 8, 9, 10, 11]].argmax(axis=1) + 1).tolist() == [1, 1, 2, 2, 3, 4, 4, 4, 4, 4]
    assert values[5:7].max() < 0.1  # the Pig and the Tea-Party were written later
    assert {row["term"] for row in list(heatmap.beneath(8, 3).records())[:3]} == {"Turtle", "Mock", "Gryphon"}


def test_the_royal_book_falls_among_thompsons(real, run):
    plot = run(real("oz", authors=True), "pca", terms="function")
    found, (royal,) = list(plot.records()), np.flatnonzero(plot.is_projected)
    nearest = np.argsort(np.linalg.norm(points(plot) - points(plot)[royal], axis=1))[1:8]
    assert {found[row]["colour"] for row in nearest} == {"Thompson"}
