"""The games that come with the library."""

from __future__ import annotations

from functools import cache

from patience_rules.rules import Rules
from patience_rules.variants import forty_thieves, spider


@cache
def built_in_variants() -> tuple[Rules, ...]:
    """One variant for each built-in key, in the order that they are listed in."""
    return (
        spider.Spider(suits=1),
        spider.Spider(suits=2),
        spider.Spider(suits=4),
        spider.RelaxedSpider(),
        spider.Spiderette(),
        spider.WillOTheWisp(),
        spider.SimpleSimon(),
        forty_thieves.FortyThieves(),
        forty_thieves.Josephine(),
        forty_thieves.Streets(),
        forty_thieves.Maria(),
        forty_thieves.Limited(),
        forty_thieves.BusyAces(),
        forty_thieves.FamousFifty(),
        forty_thieves.SixtyThieves(),
        forty_thieves.SanJuanHill(),
        forty_thieves.Courtyard(),
        forty_thieves.Deuces(),
        forty_thieves.NumberTen(),
        forty_thieves.RankAndFile(),
        forty_thieves.Emperor(),
        forty_thieves.Indian(),
    )
