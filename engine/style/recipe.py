"""The choices that make up a stylometric method. Attribution, evaluation and verification share them."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias, get_args

from engine.analysis import FoldOption, Option
from engine.errors import CallError

TAGGED_FAMILIES = ("classes", "morphology", "repeated-classes", "tree-depth", "relations")
FAMILIES = (
    *("tokens", "pairs", "triples", "letters", "function"),
    *("word-length", "sentence-length", "line-length", "paragraph-length"),
    *("typography", "richness", "repetition", "spelling"),
    *("alphabet", "letter-pairs", "subconscious", "function-share", "pair-entropy", "vowel-share", "mean-sentence"),
    *TAGGED_FAMILIES,
)

LetterMethod: TypeAlias = Literal[
    "pair-kl", "pair-l1", "subconscious", "letter-l1", "letter-kl",
    "function-share", "pair-entropy", "vowel-share", "mean-sentence",
]  # fmt: skip
# Each of these brings its own family.
LETTER_METHODS: dict[str, str] = {name: name for name in get_args(LetterMethod)}
LETTER_METHODS |= {
    "pair-kl": "letter-pairs",
    "pair-l1": "letter-pairs",
    "letter-l1": "alphabet",
    "letter-kl": "alphabet",
}

MethodName: TypeAlias = Literal[
    "default", "burrows", "eder", "argamon", "cosine", "neighbours", "svm", "gaussian-bayes", "multinomial-bayes",
    "logistic", "bayesian-logistic", "tree", "forest", "network", "winnow", "trigram-model", "profiles", LetterMethod,
]  # fmt: skip


@dataclass(frozen=True)
class Measuring:
    """What is counted."""

    target: Annotated[str, Option("The label to predict, such as author, gender or period.")] = "author"
    features: Annotated[tuple[str, ...], Option(f"One or more of {', '.join(FAMILIES)}.")] = ("tokens", "pairs")
    commonest: Annotated[
        int, Option("How many features of each family; 0 is what suits the method.", least=0, most=100_000)
    ] = 0
    culling: Annotated[
        int, Option("Keep only features found in at least this percentage of the known texts.", least=0, most=100)
    ] = 0
    function_words: Annotated[
        str, Option("Your own list for the function family: a file with a word or /regex/ on each line.")
    ] = ""
    mask_shared: Annotated[bool, Option("Leave out passages that a judged text shares with a known one.")] = True
    mask_names: Annotated[bool, Option("Leave out what look like names.")] = False
    fold: FoldOption = "all"

    def __post_init__(self) -> None:
        families = tuple(
            dict.fromkeys(name.strip() for names in self.features for name in names.split(",") if name.strip())
        )
        if not families or not set(families) <= set(FAMILIES):
            raise CallError(f"The features must be among {', '.join(FAMILIES)}.")
        object.__setattr__(self, "features", families)
        object.__setattr__(self, "target", self.target.strip().casefold())


@dataclass(frozen=True)
class Recipe(Measuring):
    """What is counted, and what learns from it."""

    method: Annotated[MethodName, Option("The default does well on long and short texts alike.")] = "default"
    select: Annotated[
        int, Option("Keep only so many features, those with the most information gain; 0 keeps all.", least=0)
    ] = 0
    ranks: Annotated[bool, Option("Replace each score by its rank among the scores of other candidates' texts.")] = (
        False
    )
    tune: Annotated[
        Literal["none", "grid", "random"], Option("Search for the feature count and penalty, within the known texts.")
    ] = "none"
    seed: Annotated[int, Option("For whatever is random.", least=0, most=2**31)] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.method in LETTER_METHODS:
            object.__setattr__(self, "features", (LETTER_METHODS[self.method],))
