"""What the user lets work in blocks use.

None of it changes a result, so none of it is recorded with a run. A corpus from someone else cannot name a cluster.
"""

import os
from dataclasses import dataclass

from engine.errors import CallError

MEMORY_VARIABLE, CLUSTER_VARIABLE = "JIANWEN_MEMORY", "JIANWEN_CLUSTER"
DEFAULT_MEGABYTES = 1200

_SMALLEST_BLOCK, _LARGEST_BLOCK = 500_000, 100_000_000


@dataclass(frozen=True)
class Resources:
    megabytes: int = DEFAULT_MEGABYTES
    cluster: str = ""
    is_budget_given: bool = False

    @classmethod
    def from_environment(cls) -> "Resources":
        """The environment carries them from the command line to the app's worker."""
        budget = os.environ.get(MEMORY_VARIABLE, "").strip().upper().removesuffix("B")
        try:
            megabytes = int(float(budget.rstrip("MG") or DEFAULT_MEGABYTES) * (1024 if budget.endswith("G") else 1))
        except (ValueError, OverflowError):
            raise CallError(f"Write the memory budget as 800M or 2G, not {os.environ[MEMORY_VARIABLE]}.") from None
        return cls(megabytes, os.environ.get(CLUSTER_VARIABLE, "").strip(), bool(budget))

    def block_tokens(self, fixed_megabytes: float, bytes_per_token: int) -> int:
        """How many tokens fit beside what is needed whatever the blocks. Only the user's own budget is binding."""
        fitting = int((self.megabytes - fixed_megabytes) * 2**20 / bytes_per_token)
        if fitting < _SMALLEST_BLOCK and self.is_budget_given:
            least = fixed_megabytes + _SMALLEST_BLOCK * bytes_per_token / 2**20
            raise CallError(f"These texts need a memory budget of at least {int(least) + 1}M.")
        return min(max(fitting, _SMALLEST_BLOCK), _LARGEST_BLOCK)
