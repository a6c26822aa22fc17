TEXT = "# 學而\n子曰：「學而時習之，不亦說乎？」\n"
HOSTILE = "=[/注][bold]\x1b[31m"


def test_import_list_relabel_retitle_and_remove(cli, write):
    path = write("孔/論語.txt", TEXT)
    assert cli("texts", "--format", "jsonl").rows == []
    assert cli("import", path, "--authors-from-folders").stdout == ""
    (row,) = cli("texts", "--format", "jsonl").rows
    assert {"doc": "論語", "author": "孔", "source": str(path), "chapters": 1, "tokens": 11}.items() <= row.items()
    cli("label", "论语", "genre=語錄")
    cli("retitle", "1", "Analects")
    assert [row["doc"] for row in cli("texts", "--where", "genre=语录", "--format", "jsonl").rows] == ["Analects"]
    assert cli("read", "Analects").stdout == TEXT
    assert cli("read", "1", "--span", "9:13", "--script", "simplified").stdout == "学而时习"
    cli("remove", "Analects")
    assert cli("texts", "--format", "jsonl").rows == []


def test_exit_statuses(cli, write):
    assert "empty" in cli("reuse", status=1).stderr
    assert (
        "empty.txt"
        in cli("import", write("a.txt", TEXT), write("b.txt", "文"), write("empty.txt", ""), status=1).stderr
    )
    for wrong_call in (
        ["ngrams", "-n", "0"],
        ["ngrams", "nothing"],
        ["search", "(", "--regex"],
        ["remove", "*"],
        ["ngrams", "--unit", "x"],
        [],
    ):
        assert cli(*wrong_call, status=2).stdout == ""


def test_a_cut_table_says_so(cli):
    assert "Not shown" in cli("--samples", "ngrams", "--top", "3").stdout


def test_the_samples_give_way_to_the_users_own_texts(cli, write):
    first = cli("texts", "--format", "jsonl", db=None)
    assert "samples" in first.stderr
    assert {row["origin"] for row in first.rows} == {"model-written"}
    cli("remove", "舟說", db=None, status=1)
    cli("import", write("a.txt", TEXT), db=None)
    assert [row["doc"] for row in cli("texts", "--format", "jsonl", db=None).rows] == ["a"]
    assert len(cli("texts", "--samples", "--format", "jsonl", db=None).rows) == len(first.rows)


def test_the_environment_names_the_database(cli, write, tmp_path, monkeypatch):
    cli("import", write("a.txt", TEXT))
    monkeypatch.setenv("JIANWEN_DB", str(tmp_path / "corpus.db"))
    assert len(cli("texts", "--format", "jsonl", db=None).rows) == 1
    assert cli("texts", "--db", tmp_path / "other.db", "--format", "jsonl", db=None).rows == []


def test_a_file_is_judged_without_being_imported(cli, write):
    path = write("new.txt", cli("--samples", "read", "舟說", "--script", "simplified").stdout)
    done = cli("--samples", "attribute", path, path.with_name("missing.txt"), "--format", "jsonl", status=1)
    assert {"doc": "new", "source": str(path), "rank": 1, "author": "Hand B"}.items() <= done.rows[0].items()
    assert "missing.txt" in done.stderr
    assert "new" not in cli("--samples", "texts").stdout


def test_users_text_stays_text(cli, write):
    cli("import", write("a.txt", TEXT + HOSTILE + "學"))
    cli("retitle", "a", HOSTILE)
    for words in (["texts"], ["search", "學"], ["search", "學", "--by", "work"]):
        shown = cli(*words).stdout
        assert "=[/注][bold]" in shown
        assert "\x1b" not in shown
    assert "'=[/注]" in cli("texts", "--format", "csv").stdout
    assert cli("texts", "--format", "jsonl").rows[0]["doc"] == HOSTILE


def test_a_copy_of_the_file_alone_is_whole(cli, write, tmp_path):
    cli("import", write("a.txt", TEXT))
    cli("label", "a", "author=甲")
    assert [path.name for path in tmp_path.glob("corpus.db*")] == ["corpus.db"]
    (tmp_path / "copy.db").write_bytes((tmp_path / "corpus.db").read_bytes())
    assert cli("texts", "--format", "jsonl", db=tmp_path / "copy.db").rows[0]["author"] == "甲"


def test_a_query_in_another_encoding_than_the_locales_is_named(cli):
    assert "locale's encoding" in cli("--samples", "search", "天下".encode("big5"), db=None, status=2).stderr
