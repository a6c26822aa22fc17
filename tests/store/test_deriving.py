import pytest

from engine.errors import CallError, JianwenError

TEXT = (
    "第一回 學而\n學而時習之（注：時（音十）也），不亦說乎。\n【疏】正義曰云云。\n第二回 為政\n為政以德，譬如北辰。\n"
)


def derived(corpus, run, **rules):
    table = run(corpus, "derive", "1", preview=True, **rules)
    return corpus.document(table.beneath(0, 0).text_id).body


def test_each_rule(fill, run, write):
    corpus = fill({"a": TEXT})
    assert derived(corpus, run, drop_commentary=True).split("\n")[1:3] == ["學而時習之，不亦說乎。", "第二回 為政"]
    assert "學而時習之（注" in derived(corpus, run, replace=(r"(.)如(.)=>\2似\1", "北=>南"))
    assert "南似譬辰" in derived(corpus, run, replace=(r"(.)如(.)=>\2似\1", "北=>南"))
    assert "为政以德" in derived(corpus, run, script="simplified")
    assert "第二回 為政\n為 政 以 德，譬 如" in derived(corpus, run, segment="characters")
    words = write("words.txt", "为政\n北辰\n譬如\n譬如北")
    assert "為政 以 德，譬如北 辰。" in derived(corpus, run, segment="words", word_list=str(words))
    assert len(corpus.texts()) == 1


def test_modern_chinese_is_cut_into_words_in_either_script(fill, run):
    pytest.importorskip("rjieba")
    assert derived(fill({"a": "我們在圖書館學習。"}), run, segment="words") == "我們 在 圖書館 學習。"


def test_the_original_stays_and_the_new_text_says_where_it_came_from(fill, run):
    corpus = fill({"Austen/a": "It IS a Truth [sic]."})
    for outcome in ("made", "already there"):
        (row,) = run(corpus, "derive", "a", case="lower", drop_commentary=True, suffix="plain").records()
        assert row["outcome"] == outcome
    original, new = corpus.reopened().texts()
    assert [corpus.document(text.id).body for text in (original, new)] == ["It IS a Truth [sic].", "it is a truth ."]
    assert new.title == "a plain"
    assert new.labels == {"author": "Austen", "derived-from": "a", "rules": "commentary dropped; case lower"}
    assert len(fill({"Austen/a": "It IS a Truth [sic]."}).texts()) == 2


@pytest.mark.parametrize("rule", ["no arrow", "(=>x", r"a=>\9"])
def test_a_bad_rule_changes_nothing(fill, run, rule):
    corpus = fill({"b": "b", "a": "a"})
    with pytest.raises(CallError):
        run(corpus, "derive", "*", replace=("b=>c", rule))
    assert len(corpus.reopened().texts()) == 2


def test_the_samples_stay_as_they_are(samples, run):
    with pytest.raises(JianwenError, match="samples"):
        run(samples, "derive", "問橘", script="simplified")
