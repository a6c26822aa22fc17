"""One Rich rendering for each kind of result, used by both front ends."""

from pkgutil import resolve_name
from typing import Any

from engine.results.base import Result
from tui.render.sheet import Sheet

# By name, so that only the kinds that are shown are loaded.
_SHEETS = {
    "Table": "table:TableSheet",
    "Concordance": "concordance:ConcordanceSheet",
    "Matrix": "heatmap:HeatmapSheet",
    "Pairs": "pairs:PairsSheet",
    "Alignment": "alignment:alignment_sheet",
    "Graph": "network:NetworkSheet",
    "DotPlot": "dots:DotsSheet",
    "Scatter": "scatter:ScatterSheet",
    "Series": "series:SeriesSheet",
    "Curves": "curves:CurvesSheet",
    "Panels": "panels:PanelsSheet",
    "Tree": "tree:TreeSheet",
    "Strips": "strips:StripsSheet",
    "Chart": "chart:chart_sheet",
    "Ranking": "ranking:RankingSheet",
}


def sheet_for(result: Result) -> Sheet[Any]:
    location = next(_SHEETS[kind.__name__] for kind in type(result).__mro__ if kind.__name__ in _SHEETS)
    sheet: Sheet[Any] = resolve_name(f"tui.render.{location}")(result)
    return sheet
