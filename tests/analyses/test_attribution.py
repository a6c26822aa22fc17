import random

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from engine import catalogue
from engine.errors import JianwenError
from engine.progress import silent
from engine.style import model
from engine.style.candidates import gather
from engine.style.features import measure

WORDS = [f"w{number}" for number in range(150)]


def writing(author, seed, length=1500):
    habits = random.Random(author)
    weights = [habits.uniform(0.3, 1.7) / (rank + 5) for rank in range(len(WORDS))]
    return " ".join(random.Random(f"{author}{seed}").choices(WORDS, weights, k=length))


def known(authors="ABC", works=4):
    return {f"{author}/{author}{seed}": writing(author, seed) for author in authors for seed in range(works)}


def test_the_right_author_a_stranger_and_a_scrap(fill, run):
    corpus = fill(
        known("ABCDEFG") | {"own": writing("B", 9), "stranger": writing("Z", 9), "scrap": writing("B", 8, 30)}
    )
    result = run(corpus, "attribute")
    own, stranger, scrap = result.judgements
    assert (own.authors[0], own.verdict, scrap.verdict) == ("B", "attributed", "too short")
    assert stranger.verdict == "none of these"
    rows = [row for row in result.records() if row["doc"] == "own"]
    assert [row["rank"] for row in rows] == [1, 2, 3, 4, 5, 6, 7]
    assert sum(row["probability"] for row in rows) == pytest.approx(1)


def test_a_ranking_does_not_depend_on_the_other_questioned_texts(fill, run):
    corpus = fill(known() | {"x": writing("B", 9), "y": writing("C", 9, 20_000)})
    alone, together = (run(corpus, "attribute", *names).judgements[0] for names in (["x"], ["x", "y"]))
    assert alone.probabilities == pytest.approx(together.probabilities, abs=1e-5)


def test_a_held_out_text_and_its_copy_teach_nothing(fill, run):
    """Labelled A twice over but written by B, it can only go to B if neither copy is learned from."""
    corpus = fill(known() | {"A/forged": writing("B", 9), "A/forged-copy": writing("B", 9)})
    assert run(corpus, "attribute", "forged").judgements[0].authors[0] == "B"
    wrong = {row["doc"]: row["predicted"] for row in run(corpus, "evaluate").records() if not row["right"]}
    assert wrong["forged"] == wrong["forged-copy"] == "B"


def test_labels_that_mean_nothing_score_about_chance(fill, run):
    corpus = fill({f"{'ABCD'[seed % 4]}/t{seed}": writing("same", seed, 400) for seed in range(60)})
    rows = list(run(corpus, "evaluate").records())
    assert sum(row["right"] for row in rows) < 0.4 * len(rows)
    assert max(row["probability"] for row in rows) < 0.6


def test_scores_agree_with_kernel_ridge_and_are_the_sum_of_their_features(fill, run):
    corpus = fill(known() | {"x": writing("B", 9)})
    candidates = gather(corpus.texts())
    features = measure(corpus, corpus.texts(), 12, "work", "all", silent)
    fitted = model.fit(features, np.arange(12), candidates.authors)
    vectors = fitted.vectors(features.works)
    ridge = KernelRidge(alpha=model._PENALTY).fit(vectors[:12], np.eye(3)[candidates.authors] - 1 / 3)
    scores = np.sort(ridge.predict(vectors[12:])[0])
    assert np.sort(fitted.scores(features.works)[12]) == pytest.approx(scores, abs=1e-4)
    table = run(corpus, "attribute").judgements[0].explain(0)
    assert sum(row["weight"] for row in table.records()) / 100 == pytest.approx(scores[2] - scores[1], abs=1e-3)


def test_a_feature_opens_the_hits_behind_its_rate(samples, run):
    judgement = run(samples, "attribute", "舟說").judgements[0]
    table = judgement.explain(0)
    for row, record in zip(range(10), table.records(), strict=False):
        hits = len(catalogue.run(samples, table.beneath(row, 2)))
        assert record["this text"] == pytest.approx(10_000 * hits / judgement.tokens, abs=0.01)


def test_the_samples(samples, run):
    verdicts = {j.name: (j.verdict, j.authors[0]) for j in run(samples, "attribute").judgements}
    assert verdicts["舟說"] == ("attributed", "Hand B")
    assert verdicts["A Village Almanac"][0] == "none of these"
    assert len(run(samples, "attribute", "舟說", unit="chapter").judgements) == 2
    assert run(samples, "evaluate").view("confusion").values.tolist() == [3, 3, 3]


def test_too_little_to_go_on(fill, run):
    with pytest.raises(JianwenError, match="at least two authors"):
        run(fill({"A/a": writing("A", 1), "x": writing("A", 2)}), "attribute")
    (judgement,) = run(fill({"B/b": writing("B", 1)}), "attribute").judgements
    assert (judgement.authors[0], judgement.verdict) == ("A", "uncertain")
    assert "too few" in judgement.trust


def test_the_disputed_federalist_papers_go_to_madison(real, run):
    judgements = [j for j in run(real("federalist", True), "attribute").judgements if "/unknown/" in j.source]
    assert [judgement.authors[0] for judgement in judgements] == ["Madison"] * 12


def test_the_royal_book_of_oz_goes_to_thompson(real, run):
    (judgement,) = run(real("oz", True), "attribute").judgements
    assert (judgement.authors[0], judgement.verdict) == ("Thompson", "attributed")
