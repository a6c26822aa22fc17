"""Every analysis. Its code is loaded only when it is first needed."""

from engine.analysis import Analysis

QUESTIONS = {
    "Where else?": (
        Analysis(
            "reuse",
            "Parallels",
            "p",
            "jianwen reuse 荀子 --against '*' --by group",
            "reuse.parallels:reuse",
            in_blocks=True,
            in_app=lambda chosen: {"by": "work", "against": ("*",) if chosen == 1 else ()},
        ),
        Analysis("trace", "Trace", "P", "jianwen trace 順風而呼，聲非加疾也", "reuse.parallels:trace", in_blocks=True),
        Analysis(
            "allusions",
            "Allusions",
            "L",
            "jianwen allusions 論衡 --passage 墨子哭練絲",
            "reuse.allusion.analysis:allusions",
            asks_first=True,
        ),
        Analysis(
            "diff",
            "Diff",
            "D",
            "jianwen diff 墨子@所染 呂氏春秋@當染",
            "reuse.collation.analyses:diff",
            takes="passages",
        ),
        Analysis(
            "collate",
            "Collate",
            "C",
            "jianwen collate 甲本@1 乙本@1 丙本@1 --format tei",
            "reuse.collation.analyses:collate",
            takes="passages",
        ),
    ),
    "Which words?": (
        Analysis("search", "Search", "slash", "jianwen search '.之謂.' --regex", "counts.search:search"),
        Analysis(
            "ngrams",
            "N-grams",
            "n",
            "jianwen ngrams 論語 孟子 -n 2 --unit work --rates",
            "counts.ngrams:ngrams",
            in_blocks=True,
            in_app=lambda chosen: {"unit": "work"},
        ),
        Analysis(
            "count",
            "Count",
            "number_sign",
            "jianwen count -p '(.)之謂' -p '謂之(.)' --columns group --unit chapter",
            "counts.patterns:count",
            asks_first=True,
        ),
        Analysis(
            "keyness", "Keyness", "K", "jianwen keyness 孟子 --against 荀子", "counts.keyness:keyness", asks_first=True
        ),
        Analysis("neighbours", "Neighbours", "N", "jianwen neighbours 仁", "vectors.embeddings:neighbours"),
        Analysis("lengths", "Lengths", "W", "jianwen lengths --of word", "style.lengths:lengths"),
    ),
    "Who wrote it?": (
        Analysis(
            "attribute",
            "Attribute",
            "a",
            "jianwen attribute disputed.txt",
            "style.attribution:attribute",
            takes="texts or files",
        ),
        Analysis(
            "evaluate", "Evaluate", "A", "jianwen evaluate --method cosine --by authors", "style.evaluation:evaluate"
        ),
        Analysis(
            "verify",
            "Verify",
            "Y",
            "jianwen verify letter.txt --author Madison",
            "style.verification:verify",
            takes="texts or files",
            brings_texts="pan",
            asks_first=True,
        ),
        Analysis(
            "rolling", "Rolling", "R", "jianwen rolling disputed.txt", "style.rolling:rolling", takes="one text or file"
        ),
        Analysis(
            "changes", "Changes", "Z", "jianwen changes 紅樓夢", "style.changes:changes", takes="one text or file"
        ),
    ),
    "What is alike?": (
        Analysis(
            "similarity",
            "Similarity",
            "S",
            "jianwen similarity 孟子 荀子 --unit chapter",
            "vectors.similarity:similarity",
        ),
        Analysis("pca", "PCA", "X", "jianwen pca --unit chapter --terms '以 此 之 而 如 是 則'", "vectors.maps:pca"),
        Analysis("mds", "MDS", "M", "jianwen mds --colour period", "vectors.maps:mds"),
        Analysis(
            "cluster", "Cluster", "U", "jianwen cluster 莊子 -k 3 --by stability", "vectors.clustering.analysis:cluster"
        ),
        Analysis("topics", "Topics", "T", "jianwen topics 史記 -k 12", "vectors.topics:topics"),
    ),
    "What is in it?": (
        Analysis(
            "keywords",
            "About",
            "I",
            "jianwen keywords 論語 --by names",
            "vectors.keywords.analysis:keywords",
            takes="one text or file",
            brings_texts="source",
            asks_first=True,
            in_app=lambda chosen: {"by": "both"},
        ),
        Analysis(
            "language",
            "Language",
            "F",
            "jianwen language --by paragraph",
            "tagging.language:language",
            takes="texts or files",
        ),
        Analysis(
            "tags",
            "Tags",
            "Q",
            "jianwen tags 論語 --span 0:100",
            "tagging.tags:tags",
            takes="a few texts",
            in_app=lambda chosen: {"by": "sentences"},
        ),
        Analysis(
            "derive",
            "Derive",
            "E",
            "jianwen derive 論語 --drop-commentary -r '于=>於' --script simplified",
            "sources.deriving:derive",
            adds_texts=True,
            asks_first=True,
        ),
    ),
    "Which letters?": (
        Analysis(
            "letters profiles", "Profiles", "", "jianwen letters profiles --by methods", "style.thresholds:profiles"
        ),
        Analysis(
            "letters length",
            "Length",
            "",
            "jianwen letters length novel.txt",
            "letters.length:length",
            takes="a few texts",
        ),
        Analysis(
            "letters stationarity",
            "Stationarity",
            "",
            "jianwen letters stationarity novel.txt",
            "letters.stationarity:stationarity",
            takes="a few texts",
        ),
        Analysis(
            "letters spectrum",
            "Spectrum",
            "",
            "jianwen letters spectrum original.txt translation.txt",
            "letters.spectrum:spectrum",
            takes="a few texts",
        ),
        Analysis(
            "letters horizon",
            "Horizon",
            "",
            "jianwen letters horizon novel.txt",
            "letters.horizon:horizon",
            takes="a few texts",
        ),
        Analysis(
            "letters gaps",
            "Gaps",
            "",
            "jianwen letters gaps novel.txt --letter e",
            "letters.gaps:gaps",
            takes="a few texts",
        ),
        Analysis(
            "letters alphabet",
            "Alphabet",
            "",
            "jianwen letters alphabet --no-vowels --by fits",
            "letters.alphabet:alphabet",
            takes="a few texts",
        ),
    ),
}
ANALYSES: dict[str, Analysis] = {analysis.name: analysis for analyses in QUESTIONS.values() for analysis in analyses}
# Each family's key and help.
FAMILIES = {"letters": ("O", "Orlov's letter statistics: profiles, stationarity, spectra and horizons.")}
