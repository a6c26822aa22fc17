import random
from itertools import product, takewhile

import numpy as np
import pytest

from engine.progress import silent
from engine.results.pairs import Pairs
from engine.reuse.detection.detect import Method, find_parallels
from engine.text.folding import fold_forms
from engine.text.scripts import in_script

ALPHABET = sorted(set(fold_forms([chr(point) for point in range(0x5000, 0x5C00)])))


def noise(seed, length):
    """Unpunctuated text with no parallels but by chance."""
    return "".join(random.Random(seed).choices(ALPHABET, [1 / (rank + 30) for rank in range(len(ALPHABET))], k=length))


def spans(pairs):
    return [
        tuple(row[f"{side}_{name}"] for side in "ab" for name in ("doc", "start", "end")) for row in pairs.records()
    ]


def test_unrelated_texts_share_nothing(fill, run):
    result = run(fill({"a": noise(1, 20_000), "b": noise(2, 20_000)}), "reuse")
    assert not len(result)
    assert "sensitivity" in result.summary


def test_a_planted_passage_is_found_once_with_its_offsets(fill, run):
    passage = noise(9, 200)
    edited = passage[:40] + "龍" + passage[41:90] + passage[93:150] + "龜龜" + passage[150:]
    corpus = fill({"a": noise(1, 500) + passage + noise(2, 500), "b": noise(3, 300) + edited + noise(4, 300)})
    assert spans(run(corpus, "reuse")) == [("a", 500, 700, "b", 300, 499)]


def test_reordered_clauses_make_one_pair(fill, run):
    x, y, z = (noise(seed, 30) for seed in (7, 8, 9))
    corpus = fill({"a": noise(1, 99) + x + y + z + noise(2, 99), "b": noise(3, 50) + x + z + y + noise(4, 99)})
    assert spans(run(corpus, "reuse")) == [("a", 99, 189, "b", 50, 140)]


def test_across_scripts_and_punctuation_and_by_word(fill, run):
    line = "淺汲者先飲而先渴，深汲者後飲而長甘"
    bare = in_script(line, "traditional", "simplified").replace("，", "")
    english = "mend the smallest leak on the driest day"
    corpus = fill(
        {"a": f"叟曰：{line}。", "b": noise(1, 40) + bare + noise(2, 40), "c": f"So: {english}.", "d": english.upper()}
    )
    assert {(row["a_text"], row["b_text"]) for row in run(corpus, "reuse").records()} == {
        (line, bare),
        (english, english.upper()),
    }


def test_lacunae_and_headings_match_nothing(fill, run):
    shared = f"# {noise(5, 30)}\n" + "□" * 50
    assert not len(run(fill({"a": shared + noise(1, 200), "b": shared + noise(2, 200)}), "reuse"))


def test_scopes_and_one_against_many(fill, run):
    x, y = noise(8, 20), noise(9, 20)
    corpus = fill({"a": x + noise(1, 400) + x, "b": x + noise(2, 400) + y, "c": noise(3, 400) + y})

    def docs(*names, **options):
        return sorted(pair[0] + pair[3] for pair in spans(run(corpus, "reuse", *names, **options)))

    assert docs() == ["aa", "ab", "ab", "bc"]
    assert docs(scope="within") == docs("a") == ["aa"]
    assert docs("c", against=("*",)) == ["cb"]
    assert docs("a", against=("*",), scope="between") == ["ab", "ab"]


def test_a_line_quoted_hundreds_of_times_is_still_found(fill, run):
    line = noise(0, 16)
    corpus = fill({"source": line, "quoter": "".join(f"# {i}\n{noise(i, 100)}，{line}。\n" for i in range(1, 301))})
    assert len(run(corpus, "reuse", scope="between")) == 300


@pytest.mark.parametrize(
    "text", ["之" * 200_000, "天地玄黃" * 50_000, noise(1, 40) * 3, "文"], ids=["one", "cycle", "thrice", "tiny"]
)
def test_a_passage_never_overlaps_its_own_parallel(fill, run, text):
    assert all(a_end <= b_start for _, _, a_end, _, b_start, _ in spans(run(fill({"a": text}), "reuse")))


def test_blocks_do_not_change_the_pairs(fill):
    generator = random.Random(3)
    stock = [noise(100 + i, generator.randint(6, 60)) for i in range(25)]
    corpus = fill(
        {
            f"t{i}": "".join(noise(1000 * i + j, 80) + "，" + generator.choice(stock) + "。" for j in range(12))
            for i in range(7)
        }
    )

    def pairs(block_tokens):
        found = find_parallels(corpus, corpus.texts(), [], Method(30), silent, block_tokens)[0]
        return np.column_stack([found.a, found.b, found.scores]).tolist()

    assert len(pairs(10**6)) > 100
    assert pairs(10**6) == pairs(3000) == pairs(1)


def test_each_heatmap_cell_opens_what_it_counts(samples, run):
    def count_beneath(result):
        if isinstance(result, Pairs):
            return len(result)
        opened = [
            count_beneath(result.beneath(*divmod(cell, len(result.across.names)))) for cell in result.cells.tolist()
        ]
        assert opened == result.values.tolist()
        return len(result.view("pairs"))

    heatmap = run(samples, "reuse", by="work")
    assert count_beneath(heatmap) == len(run(samples, "reuse"))
    cells = {(row["row"], row["column"]): row["pairs"] for row in heatmap.records()}
    assert cells["問橘", "種梅記"] == cells["種梅記", "問橘"] == 1


@pytest.mark.parametrize("n", [3, 5])
def test_plain_runs_agree_with_brute_force(fill, run, n):
    a, b = ("".join(random.Random(seed).choices("甲乙不弗", k=300)) for seed in (1, 2))
    expected = set()
    for i, j in product(range(300), repeat=2):
        length = len(list(takewhile(bool, map(str.__eq__, a[i:], b[j:]))))
        if length >= n and not (i and j and a[i - 1] == b[j - 1]):
            expected.add(("a", i, i + length, "b", j, j + length))
    assert sorted(spans(run(fill({"a": a, "b": b}), "reuse", n=n, scope="between"))) == sorted(expected)


def test_sensitivity_only_adds_pairs(samples, run):
    fewest, usual, most = (set(spans(run(samples, "reuse", sensitivity=level))) for level in (1, 5, 9))
    assert fewest < usual < most


def test_a_pasted_passage(samples, run):
    found = run(samples, "trace", passage="浅汲者先饮而先渴\n深汲者后饮而长甘")
    assert sorted(row["b_doc"] for row in found.records()) == ["問井", "問燈", "学论"]
    assert "pasted" not in [text.title for text in samples.reopened().texts()]


def test_two_long_texts_without_chapters_that_differ_little_are_one_pair(fill, run):
    # Each doubled phrase is a seed just off the true alignment.
    body = "".join(noise(seed, 500) + 2 * noise(1000 + seed, 3) for seed in range(1, 200))
    corpus = fill({"a": body, "b": body[:45_000] + body[45_002:]})
    pairs = run(corpus, "reuse", scope="between")
    assert (pairs.a.tolist(), pairs.b.tolist()) == ([[1, 0, len(body)]], [[2, 0, len(body) - 2]])
