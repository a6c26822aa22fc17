"""Peers and plain programs that do the same work from the files. Each is given the folder and a word."""

import attribution
import parallels

_READ = (
    "import pathlib, sys; texts = (p.read_text(encoding='utf-8') for p in pathlib.Path(sys.argv[1]).rglob('*.txt')); "
    "is_chinese = sys.argv[2] == '天下'\n"
)
_PLAIN = {
    "search": ("re", "import re; [[m.span() for m in re.finditer(sys.argv[2], text)] for text in texts]"),
    "ngrams": (
        "CountVectorizer",
        "from sklearn.feature_extraction.text import CountVectorizer as V\n"
        "V(analyzer='char' if is_chinese else 'word', ngram_range=(2, 2)).fit_transform(texts)",
    ),
    "similarity": (
        "TfidfVectorizer",
        "from sklearn.feature_extraction.text import TfidfVectorizer as V\n"
        "X = V(analyzer='char' if is_chinese else 'word').fit_transform(texts); X[:3000] @ X[:3000].T",
    ),
    "keyness": ("Counter", "from collections import Counter; [Counter(t if is_chinese else t.split()) for t in texts]"),
}
BASELINES = {job: (name, _READ + code) for job, (name, code) in _PLAIN.items()}
# On the corpora whose layout they expect, and that they can finish.
QHCHINA = {("early-chinese", "reuse"): parallels.PEER, ("english-novels", "attribute"): attribution.PEER}
EMPTY_APP = (
    "from textual.app import App; from textual.widgets import Label\n"
    "class Empty(App):\n def compose(self): yield Label('jianwen')\nEmpty().run()"
)
