import random
import re

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from engine.export.formats import written
from engine.vectors.clustering.methods import Clusterer, bcubed

WORDS = [f"w{number}" for number in range(150)]


def writing(author, seed, length=1200):
    habits = random.Random(author)
    weights = [habits.uniform(0.1, 2) / (rank + 5) for rank in range(len(WORDS))]
    return " ".join(random.Random(f"{author}{seed}").choices(WORDS, weights, k=length))


@pytest.fixture
def three_hands(fill):
    return fill(
        {f"{a}/{a}{seed}": writing(a, seed) for a, works in zip("ABC", (6, 5, 4), strict=True) for seed in range(works)}
    )


def test_bcubed_agrees_with_its_definition():
    truth, found = np.random.default_rng(0).integers(0, 4, (2, 30))
    both = (truth[:, None] == truth) & (found[:, None] == found)
    precision, recall = ((both.sum(axis=1) / (side[:, None] == side).sum(axis=1)).mean() for side in (found, truth))
    assert bcubed(truth, found) == pytest.approx((precision, recall, 2 / (1 / precision + 1 / recall)))


@pytest.mark.parametrize("method", ["average", "complete", "ward"])
@pytest.mark.parametrize("is_normalised", [True, False])
def test_the_hierarchies_agree_with_scipy(method, is_normalised):
    vectors = np.random.default_rng(2).normal(size=(25, 6))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) ** is_normalised
    merges = linkage(vectors, method, "cosine" if is_normalised and method != "ward" else "euclidean")
    clusterer = Clusterer(vectors, method, is_normalised)
    assert clusterer.merges[:, 2] == pytest.approx(merges[:, 2])
    assert adjusted_rand_score(clusterer.clusters(5, 0), fcluster(merges, 5, "maxclust")) == 1


@pytest.mark.parametrize("options", [{}, {"method": "ward"}, {"method": "kmeans", "k": 3, "weighting": "tf"}])
def test_three_hands_are_found_largest_first(three_hands, run, options):
    table = run(three_hands, "cluster", **options)
    assert [row["cluster"] for row in table.records()] == [1] * 6 + [2] * 5 + [3] * 4
    (scores,) = table.view("scores").records()
    assert (scores["field"], scores["f"], scores["f_all_apart"]) == ("author", 1, pytest.approx(1 / 3, abs=1e-3))


def test_the_consensus_keeps_real_branches_and_drops_chance_ones(three_hands, run):
    tree = run(three_hands, "cluster", by="consensus")
    branches = {tuple(tree.leaves_under(node)): tree.supports[node] for node in range(15, len(tree))}
    assert [branches[tuple(hand)] for hand in (range(6), range(6, 11), range(11, 15))] == [1, 1, 1]
    assert min(branches.values()) > 0.5
    assert len(branches) < 14
    newick = b"".join(written(tree, "newick")).decode()
    assert sorted(re.findall("'(..)'", newick)) == sorted(tree.leaves)
    assert newick.count("(") == newick.count(")") == len(branches)


def test_stability_is_high_for_real_groups_and_low_for_forced_ones(three_hands, run):
    assert {row["stays"] for row in run(three_hands, "cluster", k=3, by="stability").records()} == {1}
    forced = run(three_hands, "cluster", "A*", k=3, by="stability")
    assert np.mean([row["stays"] for row in forced.records()]) < 0.9


def test_k_means_repeats_under_a_seed_and_shows_its_spread(three_hands, run):
    options = {"method": "kmeans", "k": 7}
    seeds = run(three_hands, "cluster", by="seeds", **options)
    agreement = [row["agreement"] for row in seeds.records()]
    assert agreement[0] == 1 > min(agreement)
    assert seeds.beneath(3, 0).options["seed"] == 3
    first, third = (
        np.array([r["cluster"] for r in run(three_hands, "cluster", seed=s, **options).records()]) for s in (0, 3)
    )
    assert bcubed(first, third)[2] == pytest.approx(agreement[3], abs=1e-4)


def test_a_long_quotation_joins_two_texts_unless_it_is_masked(fill, run):
    quotation = writing("Q", 0, 3000)
    texts = {f"{a}{seed}": writing(a, seed) + f" {quotation}" * (seed == 0) for a in "AB" for seed in range(4)}
    plain, masked = (
        [r["cluster"] for r in run(fill(texts), "cluster", mask_shared=m).records()] for m in (False, True)
    )
    assert plain[0] == plain[4]
    assert masked == [1] * 4 + [2] * 4


def test_the_chapters_of_eight_masters_fall_into_their_works(real, run):
    works = ["論語", "孟子", "墨子", "莊子", "荀子", "韓非子", "論衡", "鹽鐵論"]
    table = run(real("early-chinese"), "cluster", *works, unit="chapter", min_tokens=500, k=8)
    truth, found = np.array([(works.index(row["doc"]), row["cluster"]) for row in table.records()]).T
    assert bcubed(truth, found)[2] >= 0.8
