"""Whatever a file holds, it is imported soundly or refused by name. The seeds are model-written."""

import io
import os
import random
import re
import shutil
import zipfile

import docx
import openpyxl
import pptx
import pytest
from matplotlib.figure import Figure
from reportlab.pdfgen.canvas import Canvas

from engine.sources.importing import import_paths
from engine.sources.incoming import ImportOptions

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 40))
LINE = "淺汲者先飲而先渴，深汲者後飲而長甘。"
ODF = "urn:oasis:names:tc:opendocument:xmlns"
TEXTS = {
    "txt": f"序\n第一回 井\n{LINE}\n\n第二回 泉\n1 {LINE}\n2 {LINE}\n# 三\nCHAPTER IV.\nThe well\nwas deep.\n",
    "gutenberg.txt": "Title: Well\n*** START OF THE PROJECT GUTENBERG EBOOK WELL ***\nCHAPTER I\n\nDeep. "
    "[Illustration: a]\n*** END OF THE PROJECT GUTENBERG EBOOK WELL ***\nLicence",
    "mandoku.txt": f"# -*- mode: mandoku-view; -*-\n#+TITLE: 井\n#+PROPERTY: JUAN 1\n<pb:KR1_x_001-1a>¶\n"
    f"** 1 井\n{LINE}(注/文)¶\n&KR0001;{LINE}¶\n",
    "tess": "<well. 1.1>\tThe well was deep\n<well. 1.2>\tand cold\n<well. 2.1>\tat noon\n",
    "conllu": "# newdoc id = a\n# text = Wells don't.\n1\tWells\twell\tNOUN\t_\tNumber=Plur\t2\tnsubj\t_\t_\n"
    "2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_\n2\tdo\tdo\tAUX\t_\t_\t0\troot\t_\t_\n"
    "3\tn't\tnot\tPART\t_\t_\t2\tadvmod\t_\tSpaceAfter=No\n\n",
    "srt": f"1\n00:00:01,000 --> 00:00:02,000\n<i>{LINE}</i>\n\n2\n00:00:03,000 --> 00:00:04,000\nDeep\n",
    "csv": f'title,author,text\na,甲,"{LINE}"\nb,乙,"Deep, and ""cold"""\n',
    "jsonl": f'{{"title": "a", "date": 12, "text": "{LINE}"}}\n{{"title": "b", "tags": [1], "text": "Deep"}}\n',
    "rtf": r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 A;}}\pard The well \u20117? was \'e9 deep.\par}",
    "html": f"<html><head><title>井</title></head><body><h1>一</h1><p>{LINE}<sup>1</sup></p></body></html>",
    "xml": '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>井</title></teiHeader><text><body><div n="1">'
    f'<head>一</head><pb n="2"/><p>{LINE}<note>注</note><app><lem>甲</lem><rdg>乙</rdg></app><g ref="#a"/><lb n="3"/>'
    "</p><lg><l>井</l></lg></div></body></text></TEI>",
}
PACKAGES = {
    "odt": {
        "content.xml": f'<o:document-content xmlns:o="{ODF}:office:1.0" xmlns:t="{ODF}:text:1.0"><o:body><o:text>'
        f'<t:h t:outline-level="1">一</t:h><t:p>{LINE}<t:s t:c="2"/><t:note><t:p>注</t:p></t:note></t:p>'
        "</o:text></o:body></o:document-content>"
    },
    "epub": {
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
        "a.opf": '<package><manifest><item id="a" href="a.html" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="a"/></spine></package>',
        "a.html": TEXTS["html"],
    },
}
ODD = [
    "",
    "\n",
    "\r",
    "\t",
    "\0",
    "0",
    "-1",
    "999999999999",
    "_",
    "(",
    ")",
    '"',
    "<p>",
    "</p>",
    "#",
    "\ufeff",
    "𠀀",
    "²",
]


def mutated(text, generator):
    """Whole tags, words and numbers are changed, so that much of what comes out is still well formed."""
    pieces = re.findall(r'<[^<> ]*/>| [\w:-]+="[^"]*"|\w+|.', text, re.DOTALL)
    for _ in range(generator.randint(1, 4)):
        place = generator.randrange(len(pieces))
        pieces[place] = generator.choice(
            [
                generator.choice(ODD),
                generator.choice(pieces),
                pieces[place] * 2,
                re.sub(r'(?<=")[^"]*(?=")', generator.choice(ODD), pieces[place]),
            ]
        )
    return "".join(pieces)


def parts_of(kind):
    if kind in PACKAGES:
        return {name: text.encode() for name, text in PACKAGES[kind].items()}
    if kind == "docx":
        (made := docx.Document()).add_heading("一")
        made.add_paragraph(LINE)
    elif kind == "xlsx":
        made = openpyxl.Workbook()
        for row in (["title", "date", "text"], ["a", 1890, LINE], ["b", None, "Deep, and cold."]):
            made.active.append(row)
    else:
        (made := pptx.Presentation()).slides.add_slide(made.slide_layouts[0]).placeholders[1].text = LINE
    made.save(buffer := io.BytesIO())
    with zipfile.ZipFile(buffer) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not re.search("theme|Effects", name)}


def files_of(kind, generator):
    """The first is sound."""
    if kind in TEXTS:
        yield TEXTS[kind]
        yield from (mutated(TEXTS[kind], generator) for _ in range(ROUNDS))
    elif kind == "pdf":
        (canvas := Canvas(buffer := io.BytesIO(), pageCompression=0, invariant=True)).drawString(72, 400, "A deep well")
        canvas.save()
        yield buffer.getvalue()
        yield from (mutated(buffer.getvalue().decode("latin-1"), generator).encode() for _ in range(ROUNDS))
    elif kind == "png":
        if not shutil.which("tesseract"):
            pytest.skip("needs tesseract")
        (figure := Figure((4, 1))).text(0.1, 0.4, "The well was deep", size=20)
        figure.savefig(buffer := io.BytesIO())
        yield (image := buffer.getvalue())
        for cut in generator.choices(range(len(image)), k=ROUNDS // 4):
            yield image[:cut] + generator.choice([b"", generator.randbytes(3) + image[cut + 3 :]])
    else:
        parts = parts_of(kind)
        targets = [
            name
            for name in parts
            if kind in PACKAGES or re.search(r"(document|presentation|slide1|sheet1|workbook|Strings)\.xml", name)
        ]
        for target in [None, *generator.choices(targets, k=ROUNDS)]:
            with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
                for name, data in parts.items():
                    archive.writestr(name, mutated(data.decode(), generator) if name == target else data)
            yield buffer.getvalue()


@pytest.mark.parametrize("kind", [*TEXTS, *PACKAGES, "docx", "pptx", "xlsx", "pdf", "png"])
def test_a_damaged_file_is_imported_soundly_or_refused(corpus, write, kind):
    options = ImportOptions(text_column="text" * (kind in ("csv", "jsonl", "xlsx")), language="en" * (kind == "png"))
    for number, content in enumerate(files_of(kind, random.Random(kind))):
        report = import_paths(corpus, [write(f"{number}.{kind}", content)], options)
        assert number or (corpus.texts() and not report.failures)
    for text in corpus.texts():
        document, (tokens, _) = corpus.document(text.id), corpus.tokens(text.id)
        for form, start in zip(tokens.ids, tokens.starts, strict=True):
            assert document.body.startswith(tokens.forms[form], start)
        assert all(0 <= aside.start <= aside.end <= len(document.body) for aside in document.asides)
