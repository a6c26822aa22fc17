"""Languages, tags, keywords and names. The sample texts are model-written."""

import random

import pytest
import spacy

from engine import running
from engine.errors import JianwenError
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.store.rulings import list_rulings, rule
from engine.style.features.names import find_names
from engine.tagging import models
from engine.tagging.tagged import words_of
from engine.text.languages import detect
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream
from engine.text.tags import Word, depths

FERRIES = {
    "en": ("ferry", "The ferry left the bank at dawn. We waited for the ferries with Martin, and the ferry came back."),
    "cs": ("přívoz", "Ráno jsme čekali na přívoz, ale řeka byla příliš vysoká. U přívozu stál Martin a přívoz nejel."),
    "sk": ("kompa", "Ráno sme čakali pri rieke, ale kompa neprišla. Na kompe bol Martin a kompa sa nevrátila."),
    "de": ("Fähre", "Die Fähre verließ das Ufer am Morgen. Wir warteten auf die Fähren, und die Fähre kam zurück."),
    "fr": ("bateau", "Le bateau a quitté la rive à l'aube. Nous attendions les bateaux, et le bateau est revenu."),
    "it": ("traghetto", "Il traghetto lasciò la riva all'alba. Aspettavamo i traghetti, e il traghetto è tornato."),
    "es": ("barco", "El barco dejó la orilla al amanecer. Esperábamos los barcos con Martín, y el barco volvió."),
    "pl": ("prom", "Rano czekaliśmy na prom, ale rzeka była zbyt wysoka. Na promie stał Marcin i prom nie wrócił."),
    "hu": ("komp", "A komp hajnalban elindult a partról. Sokáig vártuk a kompot, és a komp végül visszajött."),
    "da": ("færge", "En færge forlod bredden ved daggry. Vi ventede længe på færgen, og en færge kom tilbage."),
    "vi": ("phà", "Chiếc phà rời bến lúc bình minh. Chúng tôi đợi phà rất lâu, và rồi phà cũng quay lại."),
    "ru": ("паром", "Утром паром ушёл от берега. Мы долго ждали паромы, и наконец паром вернулся в Тверь."),
    "zh": ("渡船", "渡船在天亮的时候离开了。我们等了很久，那条渡船才回来，大家都上了渡船。"),
    "lzh": ("舟", "舟發於旦。吾待舟久矣，而舟不至，乃知舟之覆也。"),
}


def treebank(sentences):
    def line(number, word, word_class, head, relation):
        return f"{number}\t{word}\t{word.removesuffix('s')}\t{word_class}\t_\tSeen=Yes\t{head}\t{relation}\t_\t_\n"

    return "".join(
        line(1, a, "NOUN", 2, "nsubj")
        + line(2, verb, "VERB", 0, "root")
        + line(3, b, "NOUN", 2, "obj")
        + line(4, ".", "PUNCT", 2, "punct")
        + "\n"
        for a, verb, b in sentences
    )


@pytest.mark.parametrize("language", FERRIES)
def test_the_language_and_the_leading_keyword_of_a_lone_text(fill, run, language):
    word, text = FERRIES[language]
    corpus = fill({"a": text})
    assert corpus.texts()[0].language == language
    table = run(corpus, "keywords")
    assert next(table.records())["keyword"] == word
    assert len(table.beneath(0, 0)) >= 2


def test_mixed_texts_and_overriding(fill, run):
    corpus = fill(
        {"a": "\n".join([FERRIES["en"][1], FERRIES["lzh"][1], FERRIES["de"][1], "So.", FERRIES["en"][1] * 3])}
    )
    assert [row["language"] for row in run(corpus, "language", by="paragraph").records()] == [
        "en",
        "lzh",
        "de",
        "en",
        "en",
    ]
    assert {word.word_class for word in words_of(corpus, corpus.texts()[0]) if word.lemma == "舟"} == {"NOUN"}
    corpus.relabel([1], {"language": "Slovak"})
    assert next(run(corpus, "language").records())["language"] == "sk"
    assert detect("12 34") == ""


def test_classical_chinese_tags_serve_search_and_counting(fill, run):
    corpus = fill({"a": "孔子曰：「学而时习之。」顏淵問仁。"})
    words = {row["word"]: row for row in run(corpus, "tags").records()}
    assert (words["孔子"]["name"], words["習" if "習" in words else "习"]["class"]) == ("person", "VERB")
    assert words["仁"]["tree"] == "└─obj"
    assert [(row["name"], row["kind"]) for row in run(corpus, "keywords", by="names").records()] == [
        ("孔子", "person"),
        ("顏淵", "person"),
    ]
    assert [row["text"] for row in run(corpus, "search", query="PROPN VERB", layer="classes").records()] == [
        "孔子曰",
        "淵問",
    ]
    grams = run(corpus, "ngrams", layer="classes")
    assert next(grams.records()) == {"ngram": "PROPN VERB", "count": 2}
    assert len(running.run(corpus, grams.beneath(0, 0))) == 2


def test_lemmas_need_no_model_and_classes_say_how_to_get_one(fill, run):
    corpus = fill({"a": FERRIES["cs"][1]})
    assert [row["text"] for row in run(corpus, "search", query="přívoz", layer="lemmas").records()] == [
        "přívoz",
        "přívozu",
        "přívoz",
    ]
    assert [row["name"] for row in run(corpus, "keywords", by="names").records()] == ["Martin"]
    with pytest.raises(JianwenError, match="jianwen models cs FILE"):
        run(corpus, "ngrams", layer="classes")


def test_names_by_model(fill, run, tmp_path):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "the Long Bank"}])
    pipeline.to_disk(tmp_path / "pipeline")
    models.set_model("English", tmp_path / "pipeline")
    corpus = fill(
        {
            "en": "We waited all day on the Long Bank for it.",
            "ru": "Иван Петров уехал в Москву. Москва ему понравилась.",
        }
    )
    names = [
        (row["name"], row["kind"], row["count"])
        for t in ("en", "ru")
        for row in run(corpus, "keywords", t, by="names").records()
    ]
    assert names == [("Long Bank", "place", 1), ("Москва", "place", 2), ("Иван Петров", "person", 1)]


def test_a_model_is_trained_and_a_treebank_brings_its_own_tags(corpus, fill, write, run):
    choose = random.Random(0).choice
    sentences = [
        (choose(["cats", "dogs", "men"]), choose(["see", "chase"]), choose(["boats", "birds"])) for _ in range(80)
    ]
    path = write("bank.conllu", treebank(sentences))
    import_paths(corpus, [path], ImportOptions())
    assert corpus.document(1).body.startswith(" ".join(sentences[0]) + " .\n")
    assert next(run(corpus, "ngrams", n=3, layer="classes").records()) == {"ngram": "NOUN VERB NOUN", "count": 80}

    assert "UDPipe" in models.set_model("xx", path, epochs=2)
    fill({"new": "dogs chase boats ."}).relabel([2], {"language": "xx"})
    assert [row["class"] for row in run(corpus, "tags", "new").records()][:3] == ["NOUN", "VERB", "NOUN"]
    with pytest.raises(JianwenError, match="not a UDPipe"):
        models.set_model("xx", write("junk.udpipe", "junk"))
    assert "UDPipe" in models.tagger_for("xx").name
    assert "simple" in models.set_model("xx", None)


def test_tagging_resumes_where_it_stopped(fill):
    corpus, begun = fill({"a": (FERRIES["cs"][1] + "\n") * 200}), []

    def stop_at_the_third(doing, share):
        begun.append(share)
        if len(begun) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        words_of(corpus, corpus.texts()[0], stop_at_the_third)
    assert len(words_of(corpus.reopened(), corpus.texts()[0], stop_at_the_third)) == 200 * 20
    assert begun[3] == begun[2] > 0


def test_depths_of_sound_and_looping_trees():
    def tree(*heads):
        return depths([Word(0, 0, number, "", head=head) for number, head in enumerate(heads, 1)])

    assert tree(2, 0, 4, 2) == [1, 0, 2, 1]
    assert tree(2, 1, 9) == [1, 0, 0]


def test_marks_give_a_precision_and_steer_lists_and_masking(fill, run):
    corpus = fill({"a": "顏淵問仁。子路問政。", "b": "昔者子路見顏淵。"})
    source = corpus.texts()[0].source

    def masked():
        stream = read_stream(corpus, corpus.texts() * 20, Lexicon())
        return find_names(corpus, stream, [])[8:15].tolist()

    assert not any(masked())
    assert len(run(corpus, "keywords", "a", by="names")) == 2
    assert masked() == [False, False, True, True, False, True, True]
    rule(corpus, source, "name", "颜渊", False)
    rule(corpus, source, "name", "子路", True)
    assert [(row["name"], row["mark"]) for row in run(corpus, "keywords", "a", by="names").records()] == [
        ("子路", "right")
    ]
    assert "precision 50%" in list_rulings(corpus).summary
    assert masked() == [False, False, True, True, False, False, False]


def test_a_list_of_frequencies_decides_what_is_rare(fill, run, write):
    corpus = fill({"a": "The ferry and the ferry and the boatman, who waited by the river."})
    table = run(corpus, "keywords", against=str(write("list.csv", "word;count\r\nFerry;900\r\nriver;50\r\nwaited;50")))
    assert next(table.records())["keyword"] == "boatman"


def test_real_names_and_keywords(real, run):
    people = {
        row["name"]
        for row in run(real("formats"), "keywords", "tei-tls-論語", by="names").records()
        if row["kind"] == "person"
    }
    assert {"孔子", "顏淵"} <= people
    for against in ("auto", "itself"):
        found = run(real("alice"), "keywords", "*wonderland", against=against).records()
        assert {"Gryphon", "Dormouse"} <= {row["keyword"] for row, _ in zip(found, range(20), strict=False)}


def test_a_text_too_long_to_tag_is_refused_though_a_part_of_it_is_not(fill, run, monkeypatch):
    monkeypatch.setattr("engine.tagging.tagged.MOST_TOKENS", 50)
    corpus = fill({"a": "The well was deep and the water was cold.\n" * 20})
    with pytest.raises(JianwenError, match="limit of 50 tokens"):
        run(corpus, "keywords", "a")
    assert len(run(corpus, "tags", "a", span="0:40")) >= 9
