import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.store.packing import pack_tokens, unpack_tokens
from engine.text.folding import _han_table, fold_forms, fold_text, variants_of
from engine.text.lexicon import Lexicon
from engine.text.scripts import in_script, script_of
from engine.text.stream import Gap, read_stream
from engine.text.tokens import is_spaced, tokenize


def forms(text, **options):
    tokens = tokenize(text, **options)
    return [tokens.forms[token] for token in tokens.ids]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("子曰：「學」", ["子", "曰", "：", "「", "學", "」"]),
        ("Don't stop-gap 'em, Alice’s", ["Don't", "stop", "-", "gap", "'", "em", ",", "Alice’s"]),
        ("用Python寫3篇", ["用", "Python", "寫", "3", "篇"]),
        ("Příliš žlutý, ещё", ["Příliš", "žlutý", ",", "ещё"]),
        ("cafe\u0301s", ["cafe\u0301s"]),
        ("葛\U000e0100城", ["葛\U000e0100", "城"]),
        ("\U00031350\U00031351\ue1e2\ue1e3□⼈", ["\U00031350", "\U00031351", "\ue1e2", "\ue1e3", "□", "⼈"]),
        ("", []),
    ],
)
def test_tokens(text, expected):
    assert forms(text) == expected


def test_rare_characters_count_as_text():
    assert tokenize("\U00031350\ue1e2□〇。").count_without_punctuation() == 4


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.text(st.one_of(st.sampled_from("學a'’ ，\n\u0301\ufe00□"), st.characters(exclude_categories=["Cs", "Cc", "Cf"])))
)
def test_every_visible_character_is_in_one_token_at_its_offset(text):
    tokens = tokenize(text)
    written = forms(text)
    assert "".join(written) == "".join(text.split())
    assert all(text.startswith(form, start) for form, start in zip(written, tokens.starts.tolist(), strict=True))
    assert len(fold_forms(tokens.forms)) == len(tokens.forms)


def test_a_segmented_text_can_be_read_by_its_words():
    assert is_spaced("君子 務本 ， 本 立 而 道 生")
    assert not is_spaced("君子務本，本立而道生 孝弟也者，其為仁之本與")
    assert forms("君子 務本， 本", spaced_words=True) == ["君子", "務本", "，", "本"]


@pytest.mark.parametrize(
    "group", ["為爲为", "眾衆众", "鴈雁", "說説说", "德徳", "乾干", "⼈人", "\uf900豈岂", "於扵于", "荅答"]
)
def test_forms_of_one_character_fold_alike(group):
    assert len(set(fold_forms(list(group)))) == 1
    assert set(group) <= set(variants_of(group[0]))


@pytest.mark.parametrize("pair", ["余予", "私某", "關寡", "已巳", "簡耕", "完烟", "不弗", "他她"])
def test_different_words_stay_apart(pair):
    assert len(set(fold_forms(list(pair)))) == 2


def test_folding_levels():
    assert fold_forms(["Ещё", "ЕЩЕ", "葛\U000e0100", "It’s"]) == ["еще", "еще", "葛", "it's"]
    assert fold_forms(["The", "後"], "case") == ["the", "後"]
    assert fold_forms(["The"], "none") == ["The"]


def test_a_character_folds_the_same_in_any_context_and_only_once():
    assert fold_text("乾坤")[0] == fold_text("乾乾")[0]
    once = fold_forms([chr(point) for point in range(0x3400, 0xA000)])
    assert fold_forms(once) == once


def test_viewing_in_the_other_script():
    assert (script_of("學而時習之"), script_of("学而时习之"), script_of("hello 之")) == (
        "traditional",
        "simplified",
        "",
    )
    assert in_script("學而時習之", "traditional", "simplified") == "学而时习之"
    assert in_script("学而时习之", "simplified", "traditional") == "學而時習之"
    assert in_script("后稷咸有余", "traditional", "traditional") == "后稷咸有余"


@given(st.lists(st.text("ab 天地𠀀，\n", max_size=40), min_size=1, max_size=6), st.integers(0, 6))
def test_forms_are_numbered_as_they_are_met_however_the_texts_are_grouped(texts, cut):
    tokenized, lexicon = list(map(tokenize, texts)), Lexicon()
    numbered = [
        ids for group in (tokenized[:cut], tokenized[cut:]) for ids in lexicon.number([t.distinct for t in group])
    ]
    assert lexicon.forms == list(dict.fromkeys(form for tokens in tokenized for form in tokens.forms))
    assert [[lexicon.forms[i] for i in ids] for ids in numbered] == [tokens.forms for tokens in tokenized]


@given(st.lists(st.sampled_from(["天" * 300, "地", " ", " " * 300, "word "]), max_size=30).map("".join))
def test_offsets_survive_packing(text):
    tokens = tokenize(text)
    stored = unpack_tokens(*pack_tokens(tokens))
    assert stored.starts.tolist() == stored.starts_at(np.arange(len(tokens.ids))).tolist() == tokens.starts.tolist()
    assert (stored.forms, stored.ids.tolist()) == (tokens.forms, tokens.ids.tolist())


def test_a_spoilt_or_unwritable_cache_changes_no_folding(tmp_path, monkeypatch):
    fresh = _han_table.__wrapped__()
    (kept,) = tmp_path.rglob("folding/*")
    assert _han_table.__wrapped__() == fresh
    kept.write_bytes(kept.read_bytes()[:5000])
    assert _han_table.__wrapped__() == fresh
    monkeypatch.setenv("XDG_CACHE_HOME", str(kept))
    assert _han_table.__wrapped__() == fresh


@pytest.mark.parametrize("batch", [1, 7, 60, 10**6])
def test_a_stream_is_the_same_in_pieces_of_any_size(fill, monkeypatch, batch):
    bodies = ["天地", "「玄，黃」\n\n「宇」。", " 宙 word，\n洪", "# 一\n荒。\n# 二\n「日\n月」\n" * 9, "盈"]
    corpus = fill({f"t{n}": body for n, body in enumerate(bodies)})
    for module in ("stream", "threads"):
        monkeypatch.setattr(f"engine.text.{module}.BATCH", batch)
    stream, expected = read_stream(corpus, corpus.texts(), Lexicon()), []
    for body in bodies:
        gap = Gap.CHAPTER
        for piece in re.finditer(r"(# .)|(\n)|([「」，。])|([a-z]+|\w)", body):
            if piece[4]:
                expected.append((piece[4], piece.start(), gap))
            gap = Gap.NONE if piece[4] else max(gap, 4 - piece.lastindex)
    forms = [stream.lexicon.forms[form] for form in stream.written]
    assert list(zip(forms, stream.starts.tolist(), stream.gaps.tolist(), strict=True)) == expected
    assert np.diff(stream.bounds).tolist() == [text.tokens for text in corpus.texts()]
