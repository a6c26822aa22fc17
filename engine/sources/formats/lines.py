"""Formats that give a text sentence by sentence: subtitles and treebanks."""

from engine.errors import JianwenError
from engine.sources.formats.extract import Composer, Extract
from engine.text.asides import Aside
from engine.text.conllu import read_sentences


def read_subtitles(text: str) -> Extract:
    import pysubs2

    try:
        cues = pysubs2.SSAFile.from_string(text, fps=25)
    except pysubs2.Pysubs2Error:
        raise JianwenError("it is not in a known format of subtitles") from None
    composer = Composer()
    for cue in cues.get_text_events():
        composer.aside("mark", pysubs2.time.ms_to_str(cue.start))
        composer.add(cue.plaintext)
        composer.end()
    return composer.finish()


def read_conllu(text: str) -> Extract:
    """A sentence on each line, with the treebank's own tags."""
    extract, lines, length = Extract("", has_chapters=False), [], 0
    for sentence in read_sentences(text):
        if mark := sentence.comments.get("sent_id"):
            extract.asides.append(Aside(length, length, "mark", mark))
        line = ""
        for form, is_spaced, words in sentence.tokens:
            start = length + len(line)
            extract.words += [word._replace(start=start, end=start + len(form)) for word in words]
            line += form + " " * is_spaced
        lines.append(line.rstrip(" ") + "\n")
        length += len(lines[-1])
    extract.body = "".join(lines)
    return extract
