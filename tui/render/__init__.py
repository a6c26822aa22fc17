"""One Rich rendering for each kind of result, used by both front ends."""

from collections.abc import Callable
from typing import Any

from engine.results.alignment import Alignment
from engine.results.base import Result
from engine.results.chart import Chart
from engine.results.concordance import Concordance
from engine.results.curves import Curves
from engine.results.dots import DotPlot
from engine.results.graph import Graph
from engine.results.matrix import Matrix
from engine.results.pairs import Pairs
from engine.results.panels import Panels
from engine.results.ranking import Ranking
from engine.results.scatter import Scatter
from engine.results.series import Series
from engine.results.strips import Strips
from engine.results.table import Table
from engine.results.tree import Tree
from tui.render.alignment import alignment_sheet
from tui.render.chart import chart_sheet
from tui.render.concordance import ConcordanceSheet
from tui.render.curves import CurvesSheet
from tui.render.dots import DotsSheet
from tui.render.heatmap import HeatmapSheet
from tui.render.network import NetworkSheet
from tui.render.pairs import PairsSheet
from tui.render.panels import PanelsSheet
from tui.render.ranking import RankingSheet
from tui.render.scatter import ScatterSheet
from tui.render.series import SeriesSheet
from tui.render.sheet import Sheet
from tui.render.strips import StripsSheet
from tui.render.table import TableSheet
from tui.render.tree import TreeSheet

_SHEETS: dict[type, Callable[[Any], Sheet[Any]]] = {
    Table: TableSheet,
    Concordance: ConcordanceSheet,
    Matrix: HeatmapSheet,
    Pairs: PairsSheet,
    Alignment: alignment_sheet,
    Graph: NetworkSheet,
    DotPlot: DotsSheet,
    Scatter: ScatterSheet,
    Series: SeriesSheet,
    Curves: CurvesSheet,
    Panels: PanelsSheet,
    Tree: TreeSheet,
    Strips: StripsSheet,
    Chart: chart_sheet,
    Ranking: RankingSheet,
}


def sheet_for(result: Result) -> Sheet[Any]:
    return next(sheet for kind, sheet in _SHEETS.items() if isinstance(result, kind))(result)
