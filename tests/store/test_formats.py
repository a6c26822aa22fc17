"""Each format gives the author's text, and sets the rest aside. The sample texts are model-written."""

import io
import json
import shutil
import zipfile

import docx
import openpyxl
import pptx
import pypdfium2
import pytest
from reportlab.pdfgen.canvas import Canvas

from engine.sources.formats.pages import mended
from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions
from engine.sources.preview import preview

PROSE = "The ferry left at dawn, and nobody on the bank thought to ask the boatman where he was going that day."


@pytest.fixture
def read(corpus, write):
    def read(name, content, **options):
        report = import_paths(corpus, [write(name, content)], ImportOptions(**options))
        assert not report.failures
        return corpus.document(corpus.texts()[-1].id)

    return read


@pytest.fixture
def refusal(corpus, write):
    def refusal(name, content):
        (failure,) = import_paths(corpus, [write(name, content)], ImportOptions()).failures
        assert not corpus.texts()
        return failure

    return refusal


def asides(document, kind):
    return [aside.text for aside in document.asides if aside.kind == kind]


def zipped(parts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def printed(pages):
    canvas = Canvas(buffer := io.BytesIO())
    for page in pages:
        for place, line in enumerate(page):
            text, size = line if isinstance(line, tuple) else (line, 12)
            canvas.setFont("Helvetica", size)
            canvas.drawString(60, 780 - 18 * place, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def test_gutenberg_stays_as_it_is_and_only_the_book_is_found(read, corpus, run):
    book = (
        "Author: A. Hand\n\n*** START OF THE PROJECT GUTENBERG EBOOK FERRY ***\n\nProduced by volunteers.\n\n\n\n"
        f"A pretext.\n\n[Illustration: a ferry]\n{PROSE}\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nFerry licence."
    )
    assert read("a.txt", book).body == book
    assert (corpus.texts()[0].tokens, corpus.texts()[0].labels) == (2 + len(PROSE.split()), {"byline": "A. Hand"})
    for regex in (False, True):
        assert [hit["start"] for hit in run(corpus, "search", query="ferry", regex=regex).records()] == [
            book.index("ferry left")
        ]
    assert not read("a.txt", book, read_as="text").asides
    assert len(corpus.texts()) == 1


def test_marks_are_cited_and_not_counted(read, corpus, run):
    read("a.tess", "<f. 1.1>\tnavis exit\n<f. 1.2>\tnemo rogat\n")
    read("b.txt", "".join(f"{number}. 舟人曰：水深則緩1，水淺則急。\n" for number in (7, 8, 9)))
    read("c.srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>Cast off</i>\n\n2\n00:01:05,000 --> 00:01:06,000\nRow\non\n")
    assert [text.tokens for text in corpus.texts()] == [4, 33, 4]
    marks = [
        hit["mark"] for query in ("nemo", "緩水", "row on") for hit in run(corpus, "search", query=query).records()
    ]
    assert marks == ["f. 1.2", "7", "8", "9", "0:01:05"]


def test_mandoku_files_make_one_work(corpus, write):
    head = "# -*- mode: mandoku-view -*-\n#+TITLE: 舟經\n"
    write(
        "KR9z0001_001.txt",
        head + "<pb:KR9z0001_tls_001-1a>¶\n** 1 上卷\n\n1.1《水》\n\n# src: x\n水（淺）〔深〕，¶\n則緩。¶\n",
    )
    last = write(
        "KR9z0001_002.txt",
        head + "** 2 下卷\n\n2.1《風》\n\n風急(急疾/也)¶\n<pb:KR9z0001_tls_002-1b>¶\n則&KR0001;止。¶\n",
    )
    import_paths(corpus, [last.parent], ImportOptions())
    (text,), document = corpus.texts(), corpus.document(1)
    assert (text.title, document.body) == ("舟經", "# 上卷·水\n水深，則緩。\n# 下卷·風\n風急則□止。\n")
    assert (asides(document, "note"), asides(document, "mark")) == (["（淺）", "急疾/也"], ["001-1a", "002-1b"])


def test_tei(read, corpus):
    document = read(
        "a.xml",
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>T</title>
        <author>A. Hand</author>
        </titleStmt></fileDesc></teiHeader><text><front><p>Printed here</p></front><body>
        <div><head>One<note>on it</note></head><p>The <choice><sic>fery</sic><corr>ferry</corr></choice>
        <hi>l</hi>eft<note>Late.</note>
        at <pb n="2"/>day <lb break="no"/> break&mdash;so.</p></div>
        <div><head>Two</head><p>水<lb/>
        深<c n="，"/><app><lem>則</lem><rdg>即</rdg></app><g ref="#x"/></p></div></body></text></TEI>""",
    )
    assert document.body == "# One\nThe ferry left at daybreak—so.\n# Two\n水深，則□\n"
    assert (asides(document, "note"), asides(document, "mark")) == (["on it", "fery", "Late.", "即"], ["p. 2"])
    assert corpus.texts()[0].author == "A. Hand"


def test_html_keeps_the_main_content(read):
    page = f"""<html><body><nav><a href="/">Home</a><a href="/x">Shop</a></nav><article><h1>Ferry</h1>
    <p>{PROSE}<sup><a href="#n">1</a></sup></p><p>{PROSE[::-1]}</p>
    <p>水深則<ruby>緩<rt>huan</rt></ruby>，水淺則急，舟人知之而不言也。</p>
    </article><script>var x</script><footer>All rights reserved</footer></body></html>"""
    assert read("a.html", page).body == f"# Ferry\n{PROSE}\n{PROSE[::-1]}\n水深則緩，水淺則急，舟人知之而不言也。\n"


def test_epub_in_reading_order(read):
    def page(body):
        return (
            f'<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="e"><head><title/></head><body>{body}</body></html>'
        )

    items = "".join(f'<item id="{n}" href="{n}%20.xhtml" media-type="application/xhtml+xml"/>' for n in "ab")
    document = read(
        "a.epub",
        zipped(
            {
                "META-INF/container.xml": '<container><rootfile full-path="x/c.opf"/></container>',
                "x/c.opf": f"<p><manifest>{items}</manifest>"
                '<spine><itemref idref="b"/><itemref idref="a"/></spine></p>',
                "x/a .xhtml": page('<h1>Two</h1><p>Row&nbsp;on.</p><aside epub:type="footnote">Hard.</aside>'),
                "x/b .xhtml": page("<h1>One</h1><p>Cast off.</p>"),
            }
        ),
    )
    assert (document.body, asides(document, "note")) == ("# One\nCast off.\n# Two\nRow on.\n", ["Hard."])


def test_office_formats(read):
    word = docx.Document()
    word.sections[0].header.paragraphs[0].text = "Running head"
    slides = pptx.Presentation()
    for heading, line in (("One", "Cast off."), ("Two", "Row on.")):
        word.add_heading(heading, 1)
        word.add_comment(word.add_paragraph(line).runs, text="Why?")
        slide = slides.slides.add_slide(slides.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = heading, line
    note = "<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>Why?</t:p></t:note-body></t:note>"
    content = f'<d xmlns:t="t"><t:h>One</t:h><t:p>Cast<t:s/>off.{note}</t:p><t:h>Two</t:h><t:p>Row on.</t:p></d>'
    documents = [
        read("a.docx", saved(word)),
        read("b.odt", zipped({"content.xml": content})),
        read("c.pptx", saved(slides)),
    ]
    assert [own.body.replace("##", "#") for own in documents] == ["# One\nCast off.\n# Two\nRow on.\n"] * 3
    assert [asides(own, "note") for own in documents] == [["Why?"] * 2, ["Why?"], []]
    assert (
        read("d.rtf", rb"{\rtf1\ansi\ansicpg1251{\header Head}\'f0\'e5\'ea\'e0\par\u27700?\par}").body == "река\n水\n"
    )


def test_pdf_pages_become_paragraphs(read):
    openings = [
        "The ferry left at dawn, and the well-known boat-",
        "with a load of salt that had lain, well-",
        "Nobody on the bank thought to ask him why.",
    ]
    closings = ["man went with it down the long brown river", "known to all, in the shed.", "He never said."]
    pages = [
        ["A HISTORY OF FERRIES", *lines, str(number)]
        for number, *lines in zip((7, 8, 9), openings, closings, strict=True)
    ]
    pages[1].insert(3, ("1 So the miller says.", 8))
    document = read("a.pdf", printed(pages))
    assert document.body.split("\n")[0] == (
        "The ferry left at dawn, and the well-known boatman went with it down the long brown river "
        "with a load of salt that had lain, well-known to all, in the shed."
    )
    assert "HISTORY" not in document.body
    assert (asides(document, "mark"), asides(document, "note")) == (["p. 7", "p. 8", "p. 9"], ["1 So the miller says."])
    assert mended("pˇr´ıliˇs ˇzlut´y ﬁlm, it´s") == "příliš žlutý film, it´s"


@pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not installed")
def test_images_and_scans(read):
    image = pypdfium2.PdfDocument(printed([["The ferry left at dawn."]]))[0].render(scale=3).to_pil()
    for name in ("png", "pdf"):
        image.save(buffer := io.BytesIO(), name, resolution=216)
        assert read(f"{name}.{name}", buffer.getvalue(), language="en").body == "The ferry left at dawn.\n"


def test_a_text_in_each_row(corpus, write):
    rows = [
        ["title", "Author", "year", "text"],
        ["a", "甲", 1890, "Cast off.\nRow on."],
        ["b", "乙", 1891, "水深，則緩。"],
    ]
    book = openpyxl.Workbook()
    for row in [["My texts"], [], *rows]:
        book.active.append(row)
    files = {
        "a.csv": "\r\n".join(";".join(f'"{cell}"' for cell in row) for row in rows).encode("gb18030"),
        "b.xlsx": saved(book),
        "c.jsonl": "\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:]),
    }
    for name, content in files.items():
        for outcome in ("2 texts imported.", "2 texts already there."):
            assert import_paths(corpus, [write(name, content)], ImportOptions()).summary == outcome
    found = [[t.title, t.author, int(t.labels["year"]), corpus.document(t.id).body] for t in corpus.texts()]
    assert found == rows[1:] * 3


def test_an_unclosed_quotation_mark_is_named(refusal):
    assert "line 3 has a quotation" in refusal("a.csv", 'title,text\na,Cast off.\nb,"Row on.\nc,Land.\n')


def test_a_short_page_loses_nothing(read):
    assert (
        read("a.html", "<h1>舟</h1><p>水深。</p><div>則緩。</div><p>水淺。</p>").body
        == "# 舟\n水深。\n則緩。\n水淺。\n"
    )


def test_labels_from_a_workbook_and_from_file_names(corpus, write):
    book = openpyxl.Workbook()
    for row in (["text", "date"], ["Hand_Ferry", 1890]):
        book.active.append(row)
    paths = [write("Hand_Ferry.txt", PROSE), write("labels.xlsx", saved(book))]
    import_paths(corpus, paths, ImportOptions(authors_from_names=True))
    assert [text.labels for text in corpus.texts()] == [{"author": "Hand", "date": "1890"}]


def test_code_is_read_only_where_it_is_what_was_meant(corpus, write):
    folder = write("code/a.py", "# one\nx = 1\n# two\n").parent
    assert import_paths(corpus, [folder], ImportOptions()).summary == "1 text imported."
    assert (corpus.texts()[0].chapters, corpus.texts()[0].tokens) == (1, 4)
    write("code/b.txt", PROSE)
    assert "read only if named" in import_paths(corpus, [folder], ImportOptions()).notes[0]


def test_a_preview_stores_nothing(corpus, write):
    table = preview(
        corpus,
        [write("a.txt", "第一回\n水深則緩之。\n第二回\n水淺則急。".encode("big5"))],
        ImportOptions(encoding="big5"),
    )
    assert {"encoding": "big5", "language": "lzh", "chapters": 2}.items() <= next(table.records()).items()
    assert not corpus.reopened().texts()


def test_damaged_and_dangerous_files(refusal, write):
    assert "not a sound PDF" in refusal("a.pdf", printed([[PROSE]])[:300])
    assert "damaged" in refusal("a.docx", b"PK not a zip")
    assert "past the limit" in refusal("b.docx", zipped({"word/document.xml": b" " * 2**27}))
    assert "not a PNG" in refusal("a.png", str(write("list.png", "x")))
    outside = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{write("secret.txt", "secret").as_uri()}">]>'
    assert "never read" in refusal("a.xml", outside + "<TEI><text><p>a &x;</p></text></TEI>")
    swelling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    assert "not sound XML" in refusal("b.xml", f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{swelling}]><TEI>&e10;</TEI>')
    assert "not sound XML" in refusal("c.xml", "<TEI>" + "<p>" * 9999 + "a" + "</p>" * 9999 + "</TEI>")


def test_the_real_files(real, run):
    corpus = real("formats")
    texts = {text.title: text for text in corpus.texts()}
    assert len(texts) == 15
    assert [texts[title].chapters for title in ("tei-tls-論語", "论语", "gb18030-孟子")] == [20, 20, 14]
    for word in ("gutenberg", "etext", "pb", "src", "luc", "edd", "目录", "唐云覺愛", "過其本性"):
        assert not len(run(corpus, "search", query=word)), word
    assert len(run(corpus, "search", "kanripo-sbck-荀子", query="寒於水木直中繩")) == 1
    assert texts["big5-gutenberg-analects"].tokens == texts["gutenberg-analects"].tokens
