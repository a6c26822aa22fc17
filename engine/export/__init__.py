"""Results as files."""

# Those of formats.py, for a command to offer without loading their writers.
FORMAT_NAMES = (
    *("csv", "jsonl", "markdown", "html", "svg", "pdf", "png"),
    *("apparatus", "tei", "collatex", "gexf", "dot", "newick", "stylo", "gephi"),
)
