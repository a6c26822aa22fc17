import random
from typing import get_args

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from engine import running
from engine.errors import JianwenError
from engine.progress import silent
from engine.results.base import Request
from engine.style.methods.base import Scaling
from engine.style.methods.ridge import PENALTY
from engine.style.model import measured
from engine.style.recipe import FAMILIES, LETTER_METHODS, MethodName, Recipe
from engine.style.study import prepare
from engine.text.prepared import prepare as prepare_text
from engine.text.scripts import in_script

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


def test_scraps_are_named_rightly_against_whole_books(real, run):
    rows = list(run(real("oz", authors=True), "evaluate", unit="500", folds=3).records())
    assert sum(row["right"] for row in rows) > 0.93 * len(rows)


def test_labels_that_mean_nothing_score_about_chance(fill, run):
    corpus = fill({f"{'ABCD'[seed % 4]}/t{seed}": writing("same", seed, 400) for seed in range(60)})
    rows = list(run(corpus, "evaluate").records())
    assert sum(row["right"] for row in rows) < 0.4 * len(rows)
    assert max(row["probability"] for row in rows) < 0.6


def test_scores_agree_with_scikit_learns_ridge_and_are_the_sum_of_their_features(fill, run):
    corpus = fill(known() | {"A/more": writing("A", 7), "x": writing("B", 9)})
    study = prepare(corpus, corpus.texts()[:13], corpus.texts()[13:], Recipe(), silent)
    fitted = study.fit(np.arange(13), Recipe())
    scaling, (_, halves) = Scaling.fit(fitted.training), fitted.training.halves()
    vectors, weights = scaling(measured(study.features, study.features.whole, fitted.columns)), fitted.training.weights
    vectors -= np.average(vectors[:13], axis=0, weights=weights)
    assert halves.sizes.reshape(-1, 2).sum(axis=1).tolist() == fitted.training.sizes.tolist()
    drifts = np.subtract(*scaling(halves).reshape(13, 2, -1).transpose(1, 0, 2)) / 2**0.5
    targets = np.vstack([np.eye(3)[study.labels] - 1 / 3, np.zeros((13, 3))])
    reference = Ridge(PENALTY, fit_intercept=False).fit(np.vstack([vectors[:13], drifts]), targets, np.tile(weights, 2))
    scores = reference.predict(vectors[13:])[0]
    assert fitted.scores(study.features, study.features.whole)[13] == pytest.approx(scores, abs=1e-4)
    table = run(corpus, "attribute").judgements[0].explain(0)
    assert sum(row["weight"] for row in table.records()) / 100 == pytest.approx(np.diff(np.sort(scores))[-1], abs=1e-3)


def test_with_more_texts_than_features_the_regression_is_the_same(fill):
    corpus = fill(known() | {"A/more": writing("A", 7)})
    study = prepare(corpus, corpus.texts(), [], Recipe(), silent)
    fitted = study.fit(np.arange(13), Recipe(commonest=2))
    scaling, (_, halves) = Scaling.fit(fitted.training), fitted.training.halves()
    vectors, weights = scaling(fitted.training), fitted.training.weights
    assert vectors.shape[1] < 13
    vectors -= np.average(vectors, axis=0, weights=weights)
    drifts = np.subtract(*scaling(halves).reshape(13, 2, -1).transpose(1, 0, 2)) / 2**0.5
    targets = np.vstack([np.eye(3)[study.labels] - 1 / 3, np.zeros((13, 3))])
    reference = Ridge(PENALTY, fit_intercept=False).fit(np.vstack([vectors, drifts]), targets, np.tile(weights, 2))
    assert fitted.scores(study.features, study.features.whole) == pytest.approx(reference.predict(vectors), abs=1e-4)


def test_a_feature_opens_the_hits_behind_its_rate(samples, run):
    judgement = run(samples, "attribute", "舟說", mask_shared=False).judgements[0]
    table = judgement.explain(0)
    for row, record in zip(range(10), table.records(), strict=False):
        hits = len(running.run(samples, table.beneath(row, 2)))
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


@pytest.mark.parametrize("method", [name for name in get_args(MethodName) if name not in LETTER_METHODS])
def test_every_method_finds_the_author_and_is_not_swayed_by_a_prolific_one(fill, run, method):
    corpus = fill(
        known(works=3) | {f"A/more{i}": writing("A", 20 + i, 3000) for i in range(8)} | {"x": writing("B", 9, 3000)}
    )
    (judgement,) = run(corpus, "attribute", method=method, features=("tokens",)).judgements
    # One tree rests on a feature or two, which three works cannot choose surely.
    assert judgement.authors[0] == "B" or method == "tree"
    assert len(judgement.explain(0)) > 100


@pytest.mark.parametrize(
    "options", [{"ranks": True}, {"tune": "grid"}, {"tune": "random"}, {"select": 40}, {"culling": 100}]
)
def test_ways_of_choosing_and_scaling(fill, run, options):
    (judgement,) = run(fill(known() | {"x": writing("B", 9)}), "attribute", **options).judgements
    assert judgement.authors[0] == "B"


@pytest.mark.parametrize("family", [family for family in FAMILIES if family != "spelling"])
def test_every_family_of_features_by_work_and_by_chapter(samples, run, family):
    for unit, count in (("work", 1), ("chapter", 2)):
        judgements = run(samples, "attribute", "舟說", features=(family, "function"), unit=unit).judgements
        assert [judgement.authors[0] for judgement in judgements] == ["Hand B"] * count


def test_misspellings_and_the_users_own_function_words(fill, run, write):
    def letter(seed, word):
        return " ".join(random.Random(seed).choices(["the", "and", "of", "that", "with", "river", word], k=300))

    corpus = fill(
        {
            f"{a}/{seed}": letter(f"{a}{seed}", word)
            for a, word in (("A", "receive"), ("B", "recieve"))
            for seed in range(3)
        }
        | {"x": letter(9, "recieve")}
    )
    for options, feature in (
        ({"features": ("spelling",)}, "recieve"),
        ({"features": ("function",), "function_words": str(write("f.txt", "THE, of\n/.*ie.*/"))}, "/.*ie.*/"),
    ):
        (judgement,) = run(corpus, "attribute", **options).judgements
        assert judgement.authors[0] == "B"
        assert feature in [row["feature"] for row in judgement.explain(0).records()][:2]


def test_a_quotation_is_masked_and_reported(fill, run):
    quoted = " ".join(writing("A", 0).split()[:700])
    corpus = fill(known() | {"x": writing("B", 9, 400) + " " + quoted + " " + writing("B", 8, 400)})
    ranking = run(corpus, "attribute")
    assert (ranking.judgements[0].authors[0], ranking.judgements[0].tokens) == ("B", 800)
    (shared,) = ranking.view("shared").records()
    assert (shared["a_text"], shared["b_doc"]) == (quoted, "A0")


def test_an_edition_under_another_title_is_held_out_with_its_work(fill, run):
    words = writing("B", 9).split()
    edition = " ".join("misprint" if place % 100 == 0 else word for place, word in enumerate(words))
    corpus = fill(known() | {"A/forged": " ".join(words), "A/reprint": edition})
    wrong = {
        row["doc"]: row["predicted"] for row in run(corpus, "evaluate", mask_shared=False).records() if not row["right"]
    }
    assert wrong["forged"] == wrong["reprint"] == "B"


def test_names_can_be_masked(fill, run):
    corpus = fill(
        {name: text + " Dorothy" * 50 * name.startswith("A") for name, text in known().items()}
        | {"x": writing("B", 9) + " Dorothy" * 50}
    )
    for mask_names in (False, True):
        table = run(corpus, "attribute", mask_names=mask_names, by="features")
        assert ("Dorothy" in [row["feature"] for row in table.records()]) != mask_names


def test_another_target_holds_out_whole_authors(fill, run):
    """The labels follow nothing but the authors, so only a leak could predict them."""
    corpus = fill(known("ABCDEFGHIJKL", 3))
    for text in corpus.texts():
        corpus.relabel([text.id], {"side": "left" if text.author < "G" else "right"})
    assert sum(row["right"] for row in run(corpus, "evaluate", target="side").records()) < 0.75 * 36


def test_script_and_punctuation_decide_nothing(samples, run):
    body = samples.document(next(text.id for text in samples.texts() if text.title == "舟說")).body
    bare = in_script(body, "traditional", "simplified").translate(dict.fromkeys(map(ord, "，。；")))
    guests = [samples.host(prepare_text(name, "", text)).id for name, text in (("a", body), ("b", bare))]
    first, second = running.run(samples, Request("attribute", tuple(guests))).judgements
    assert first.probabilities == pytest.approx(second.probabilities, abs=1e-5)


def test_parts_and_second_opinions(fill, run):
    corpus = fill(known() | {"x": writing("B", 9, 7500) + " " + writing("C", 9, 2500)})
    ranking = run(corpus, "attribute")
    favoured = [row["favours"] for row in ranking.view("parts").records()]
    assert favoured[:30].count("B") > 24
    assert favoured[30:].count("C") > 6
    rows = list(ranking.view("agreement").records())
    assert {row["changing"] for row in rows} == {"guard", "method", "commonest", "features"}
    assert sum(row["nearest"] == "B" for row in rows) > 0.7 * len(rows)


def test_summaries_of_an_evaluation(fill, run):
    corpus = fill(known() | {"A/forged": writing("B", 9)})
    board = run(corpus, "evaluate")
    rows = {row["author"]: (row["precision"], row["recall"]) for row in board.view("authors").records()}
    assert (rows["A"], rows["B"], rows["(micro average)"]) == ((1, 0.8), (0.8, 1), (0.9231, 0.9231))
    lengths = [row["accuracy"] for row in board.view("length").records()]
    assert lengths[0] < lengths[-1]
    assert len(board.view("seeds")) == 5
    assert len(board.view("grid").beneath(0, 2).compute()) == 13
    corpus.relabel([1, 5], {"split": "test"})
    assert [row["doc"] for row in run(corpus, "evaluate", test="split=test").records()] == ["A0", "B0"]


def test_verification_against_an_author_and_against_one_text(fill, run):
    corpus = fill(known("ABCDEFG") | {"own": writing("B", 9), "stranger": writing("Z", 9)})
    for options in ({"author": "B"}, {"against": ("B0",)}):
        own, stranger = run(corpus, "verify", "own", "stranger", **options).records()
        assert own["verdict"] == "same"
        assert stranger["verdict"] in ("different", "uncertain")


def test_two_lone_texts_cannot_be_verified(fill, run):
    (row,) = run(fill({"a": writing("A", 1), "b": writing("A", 2)}), "verify", "a", against=("b",)).records()
    assert (row["verdict"], row["probability"]) == ("uncertain", 0.5)


@pytest.mark.parametrize("is_trained", [True, False])
def test_pans_folders(corpus, run, write, is_trained):
    for part in ("train", "test"):
        for number in range(12):
            author = f"{part}{number}"
            for seed in (1, 2):
                write(f"{part}/P{number:02}/known0{seed}.txt", writing(author, seed))
            write(f"{part}/P{number:02}/Unknown.txt", writing(author + "x" * (number % 2), 3))
    truth = write("train/truth.txt", "".join(f"P{number:02}\t{'YN'[number % 2]}\r\n" for number in range(12)))
    table = run(corpus, "verify", pan=str(truth.parents[1] / "test"), train=str(truth.parent) * is_trained)
    assert [row["probability"] > 0.5 for row in table.records()] == [True, False] * 6


@pytest.mark.parametrize("order", [("x", "y"), ("y", "x")])
def test_an_excerpt_holds_out_its_source_though_all_the_texts_end_alike(fill, run, order):
    excerpts = {name: " ".join(writing(author, 1).split()[:400]) for name, author in (("x", "B"), ("y", "C"))}
    corpus = fill({name: text + " the end." for name, text in (known() | excerpts).items()})
    assert all(
        "Held out as the same work: 1 known text" in j.reason for j in run(corpus, "attribute", *order).judgements
    )
