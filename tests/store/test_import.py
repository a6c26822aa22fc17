import sqlite3
import zipfile

import pytest

from engine.errors import CallError, JianwenError
from engine.sources import files
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.store import packing
from engine.store.corpus import Corpus
from engine.store.migrations import migrate
from engine.store.packing import pack_paragraphs
from engine.store.selection import Finder
from engine.text.prepared import prepare

CHINESE = "# 學而\n子曰：「學而時習之，不亦說乎？有朋自遠方來，不亦樂乎？」\n# 為政\n為政以德，譬如北辰。\n"
RUSSIAN = "Вечером мы вышли к реке и долго смотрели, как темнеет вода под старым мостом.\n"
CZECH = "Večer jsme šli k řece a dlouho se dívali, jak pod starým mostem tmavne voda. Příští týden už sněžilo.\n"


def bring(corpus, *paths, **options):
    return import_paths(corpus, paths, ImportOptions(**options))


def bodies(corpus):
    return [corpus.document(text.id).body for text in corpus.texts()]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(CHINESE, e) for e in ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5")]
    + [(RUSSIAN, "cp1251"), (RUSSIAN, "koi8-r"), (CZECH, "cp1250")],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_usual_encodings_and_line_ends_give_one_text(corpus, write, text, encoding, line_end):
    assert not bring(corpus, write("a.txt", text.replace("\n", line_end).encode(encoding))).failures
    assert bodies(corpus) == [text]


def test_big5_among_much_english(corpus, write):
    text = (CHINESE + "The Master said that it is pleasant to learn and to practise.\n" * 12) * 20
    bring(corpus, write("a.txt", text.encode("big5")))
    assert bodies(corpus) == [text]


def test_bad_files_are_named_and_the_rest_imported(corpus, write):
    damaged = CHINESE.encode()[:40] + b"\xff" + CHINESE.encode()[40:]
    contents = {
        "empty": " \n",
        "binary": bytes(range(256)) * 4,
        "damaged": damaged,
        "headings": "# a\n# b\n",
        "good": CHINESE,
    }
    paths = [write(f"{name}.txt", content) for name, content in contents.items()]
    report = bring(
        corpus, *paths, paths[0].with_name("missing.txt"), write("bad.zip", "no zip"), write("a.pdf", "%PDF")
    )
    causes = {"empty.txt": "empty", "binary.txt": "binary", "damaged.txt": "--encoding", "headings.txt": "no words"}
    causes |= {"missing.txt": "no such file", "bad.zip": "archive", "a.pdf": "not a sound PDF"}
    for name, cause in causes.items():
        assert any(cause in failure.partition(name)[2] for failure in report.failures), name
    assert [text.title for text in corpus.texts()] == ["good"]


def test_a_folder(corpus, write):
    for name in ("README.md", "SOURCE.md", "LICENSE", "甲/one.TXT", "unknown/two.md", "Joint/three.txt", ".git/x.txt"):
        folder = write(f"set/{name}", CHINESE + name).parents[name.count("/")]
    report = bring(corpus, folder, authors_from_folders=True)
    assert {text.title: text.author for text in corpus.texts()} == {"one": "甲", "two": None, "three": None}
    assert len(report.notes) == 3
    assert not report.failures


def test_an_archive_with_names_in_a_windows_code_page(corpus, write):
    path = write("set.zip", b"")
    stand_in = "x" * len("韩愈/师说与进学解.txt".encode("gbk"))
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(stand_in, CHINESE)
        archive.writestr("../../out.txt", RUSSIAN)
        archive.writestr("__MACOSX/._a.txt", b"\0")
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), "韩愈/师说与进学解.txt".encode("gbk")))
    assert not bring(corpus, path, authors_from_folders=True).failures
    assert {(text.title, text.author) for text in corpus.texts()} == {("师说与进学解", "韩愈"), ("out", "set")}
    assert all(text.source.startswith(str(path)) for text in corpus.texts())


def test_limits(corpus, write, monkeypatch):
    path = write("bomb.zip", b"")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b"a" * 2**27)
    monkeypatch.setattr(files, "LARGEST_FILE", 10)
    assert [("limit" in failure) for failure in bring(corpus, path, write("a.txt", CHINESE)).failures] == [True, True]


def test_importing_again_makes_no_duplicate(corpus, write):
    path = write("a/論語.txt", CHINESE)
    bring(corpus, path)
    corpus.retitle(1, "Analects")
    corpus.relabel([1], {"date": "-400"})
    assert bring(corpus, path, write("copy/論語.txt", CHINESE)).outcomes == {"already there": 2}
    path.write_text(CHINESE + "思無邪。\n", encoding="utf-8")
    assert bring(corpus, path).outcomes == {"updated": 1}
    assert [(text.id, text.title, text.labels) for text in corpus.texts()] == [(1, "Analects", {"date": "-400"})]
    assert bodies(corpus) == [CHINESE + "思無邪。\n"]


def test_a_new_text_never_overwrites_another(corpus, write):
    bring(corpus, write("a/序.txt", CHINESE), write("b/序.txt", RUSSIAN))
    bring(corpus, write("a/序.txt", CZECH))
    assert bodies(corpus) == [CHINESE, RUSSIAN, CZECH]
    with pytest.raises(CallError, match="3 texts"):
        Finder(corpus.texts()).select(["序"])


def test_a_chapter_pattern_can_be_given_later_and_is_remembered(corpus, write):
    path = write("a.txt", "@ a\n甲乙\n@ b\n丙丁\n")
    for pattern, chapters in (("", 1), ("^@", 2), ("", 2), ("zzz", 2), ("auto", 1)):
        bring(corpus, path, chapters=pattern)
        assert [text.chapters for text in corpus.texts()] == [chapters]


def test_an_interrupted_import_leaves_no_half_text(corpus, write, monkeypatch):
    bring(corpus, write("whole.txt", CHINESE))

    def interrupt(tokens):
        raise KeyboardInterrupt

    monkeypatch.setattr(packing, "pack_tokens", interrupt)
    for path in (write("half.txt", RUSSIAN), write("whole.txt", CHINESE + "思無邪")):
        with pytest.raises(KeyboardInterrupt):
            bring(corpus, path)
    assert bodies(corpus.reopened()) == [CHINESE]
    assert corpus.db.value("SELECT count(*) FROM bodies") == corpus.db.value("SELECT count(*) FROM tokens") == 1


def test_removing_takes_everything_with_it_and_results_notice(fill):
    corpus = fill({"甲/a": CHINESE})
    earlier = corpus.reopened()
    earlier.texts()
    corpus.remove([1])
    assert [
        corpus.db.value(f"SELECT count(*) FROM {table}")
        for table in ("texts", "bodies", "chapters", "paragraphs", "tokens", "labels")
    ] == [0] * 6
    with pytest.raises(JianwenError, match="removed"):
        earlier.document(1)


def test_choosing_texts(fill):
    finder = Finder(fill({"曹/紅樓夢": "甲", "曹/红楼梦": "乙", "羅/三國": "丙", "1": "丁"}).texts())
    chosen = {"紅樓夢": [1], "红楼梦": [2], "三国": [3], "紅*": [1, 2], "3": [3], "1": [4], "#1": [1]}
    assert {name: [text.id for text in finder.select([name])] for name in chosen} == chosen
    assert [text.id for text in finder.select([], ["Author=罗"])] == [3]
    assert [text.id for text in finder.filter("author=曹 楼")] == [1, 2]


@pytest.mark.parametrize("kind", ["foreign", "newer", "junk"])
def test_other_files_are_left_untouched(tmp_path, kind):
    path = tmp_path / "other.db"
    if kind == "junk":
        path.write_text("not a database " * 100)
    else:
        if kind == "newer":
            Corpus(path).texts()
        db = sqlite3.connect(path)
        newer = "INSERT INTO _sqlite_migrations (migration_set, name, applied_at) VALUES ('jianwen', '999_future', '')"
        db.execute(newer if kind == "newer" else "CREATE TABLE texts (a)")
        db.commit()
        db.close()
    before = path.read_bytes()
    with pytest.raises(
        JianwenError, match={"foreign": "other program", "newer": "newer", "junk": "not a database"}[kind]
    ):
        Corpus(path).texts()
    assert path.read_bytes() == before


def test_a_copy_with_other_labels_is_another_text(corpus, write):
    for edition in "AB":
        bring(corpus, write(f"{edition}/a.txt", CHINESE), label=(f"edition={edition}",))
    assert [text.labels["edition"] for text in corpus.texts()] == ["A", "B"]


def test_a_folders_table_does_not_undo_the_users_corrections(corpus, write):
    folder = write("set/metadata.csv", "file,title,author\na.txt,Lunyu,甲\n").parent
    write("set/a.txt", CHINESE)
    bring(corpus, folder)
    corpus.relabel([1], {"author": "乙"})
    corpus.retitle(1, "論語")
    assert "kept" in bring(corpus, folder).notes[0]
    assert (corpus.info(1).title, corpus.info(1).author) == ("論語", "乙")
    bring(corpus, folder / "metadata.csv")
    assert (corpus.info(1).title, corpus.info(1).author) == ("Lunyu", "甲")


def test_a_corpus_from_before_languages_is_upgraded_whole(tmp_path):
    old = sqlite3.connect(tmp_path / "old.db")
    migrate(old, stop_before="003_language")
    text = prepare("a", "a.txt", CHINESE)
    old.execute("INSERT INTO texts VALUES (1, 'a', 'a.txt', ?, '', 1, 1, '', '')", [text.info.digest])
    old.execute("INSERT INTO bodies VALUES (1, ?)", [CHINESE])
    old.execute("INSERT INTO chapters VALUES (1, 1, '', 0)")
    old.execute("INSERT INTO paragraphs VALUES (1, ?)", [pack_paragraphs(text.document.paragraphs)])
    old.execute("INSERT INTO labels VALUES (1, 'author', '甲')")
    tokens = text.tokens
    row = [len(tokens.ids), "\n".join(tokens.forms), *(a.astype("<u2").tobytes() for a in (tokens.ids, tokens.steps))]
    old.execute("INSERT INTO tokens VALUES (1, ?, ?, ?, ?)", row)
    old.commit()
    old.close()
    corpus = Corpus(tmp_path / "old.db")
    assert (corpus.info(1).author, corpus.info(1).language, corpus.document(1).body) == ("甲", "lzh", CHINESE)
    upgraded, _ = corpus.tokens(1)
    assert upgraded.distinct == tokens.distinct
    assert (upgraded.ids.tolist(), upgraded.starts.tolist()) == (tokens.ids.tolist(), tokens.starts.tolist())


def test_a_text_that_is_refused_midway_leaves_nothing_and_spares_its_batch(corpus, write, monkeypatch):
    relabel = Corpus.relabel

    def refusing(self, text_ids, labels):
        if text_ids and self.info(text_ids[0]).title == "b":
            raise JianwenError("no")
        relabel(self, text_ids, labels)

    monkeypatch.setattr(Corpus, "relabel", refusing)
    report = import_paths(corpus, [write(f"{name}.txt", f"天地 {name}") for name in "abc"], ImportOptions())
    assert ([text.title for text in corpus.reopened().texts()], len(report.failures)) == (["a", "c"], 1)
    assert corpus.db.value("SELECT count(*) FROM bodies") == 2
