import pytest

from engine.errors import CallError
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions

LABELLED = {"師說": {"author": "韓愈", "date": "802"}, "封建論": {"author": "柳宗元"}}


@pytest.fixture
def apply(fill, write):
    corpus = fill({"師說": "古之學者必有師", "封建論": "天地果無初乎"})

    def apply(table):
        report = import_paths(corpus, [write("labels.csv", table)], ImportOptions())
        return {text.title: text.labels for text in corpus.texts()}, report.failures

    return apply


@pytest.mark.parametrize(
    "table",
    [
        "title,author,date\n師說,韓愈,802\n封建論,柳宗元,\n",
        "File;Author;Date\r\n師說.txt;韓愈;802\r\n;;\r\nfiles\\封建論.txt;柳宗元\r\n".encode("utf-8-sig"),
        "My sources\n\n Title \tAUTHOR\tdate\n师说\t韓愈\t802\n封建论\t 柳宗元 \t\n".encode("utf-16"),
        'sep=,\n篇名,作者,date,\n"師說","韓愈",802,\n封建論,柳宗元,,\n'.encode("gb18030"),
        "id,author,date\n1,韓愈,802\n2,柳宗元,\n",
        "id,title,author,date\n2,師說,韓愈,802\n1,封建論,柳宗元,\n",
    ],
)
def test_tables_as_people_save_them(apply, table):
    assert apply(table) == (LABELLED, [])


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("who,when\n韓愈,802\n", "no header"),
        ("title,author\n原道,韓愈\n", "line 2: no text is called 原道"),
        ("title,author\n師說,Han,Yu\n", "line 2 has more cells"),
        ("title,author\n師說,韓愈\n師說,柳宗元\n", "line 3: an earlier line"),
        ("title,author,Author\n師說,a,b\n", "two columns"),
    ],
)
def test_what_is_wrong_with_a_table_is_named(apply, table, cause):
    assert cause in apply(table)[1][0]


def test_a_folders_own_table_labels_and_retitles(corpus, write):
    write("set/a/1.txt", "甲")
    write("set/b/1.txt", "乙")
    table = write("set/metadata.csv", "path,title,genre\na/1.txt,First,ode\nb/1.txt,Second,essay\n")
    import_paths(corpus, [table.parent], ImportOptions())
    assert [(text.title, text.labels["genre"]) for text in corpus.texts()] == [("First", "ode"), ("Second", "essay")]


def test_labels_can_be_changed_and_taken_off(fill):
    corpus = fill({"甲/a": "文"})
    corpus.relabel([1], {"Author": "", "period": " 唐 "})
    assert corpus.info(1).labels == {"period": "唐"}
    with pytest.raises(CallError):
        corpus.relabel([1], {"tokens": "3"})
