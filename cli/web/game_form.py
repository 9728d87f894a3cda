"""The fields of one game, for an officer or for a player who reports it."""

import datetime
import json
import re
from collections.abc import Sequence

from cli.web.choosing import (
    chosen_pool,
    pool_links,
)
from cli.web.forms import BIG, FormInput, Link, ledger_field
from cli.web.rendering import address
from cli.web.values import Values
from cli.web.visit import Visit
from ledger import Refused
from ledger.formatting import Message
from ledger.results import CompetitionReport, FormField

_NOT_PER_GAME = ("player1", "player2", "result", "date", "event")
_OUTCOMES = ("1-0", "½-½", "0-1")
_EVENTS_SAMPLED = 3
_WHOLE = re.compile("[0-9]+")
_SCORE = re.compile("[0-9]+|[0-9]*(?:[.,][0-9]+|½)|1/2")


class GameForm:
    def __init__(self, visit: Visit) -> None:
        self._visit, self.pool = visit, chosen_pool(visit, "games").name
        blank = visit.remembered(
            ("game", self.pool), lambda: visit.ledger.form("game", pool=self.pool)
        )
        self._declared = {one.name: one for one in blank.fields}
        self._details = [one for one in blank.fields if one.name not in _NOT_PER_GAME]
        name = visit.values["competition"]
        self.competition: CompetitionReport | None = (
            visit.ledger.competition(name, pool=self.pool) if name else None
        )
        # Where any score will do, as in Elo, a list may still know only wins, draws and losses.
        self._is_free = not self._declared["result"].choices and "roster1" not in self._declared
        self._by_score = not self._declared["result"].choices
        if self._is_free:
            said = visit.values["scores"]
            self._by_score = said == "yes" if said else self._has_scores()

    def _has_scores(self) -> bool:
        ledger = self._visit.ledger
        latest = ledger.events(pool=self.pool)[-_EVENTS_SAMPLED:]
        games = (game for one in latest for game in ledger.games(event=one.id) if game.played)
        return any((game.score1 or 0) + (game.score2 or 0) != 1 for game in games)

    def jumps(self) -> list[list[Link]]:
        """Return the links to each pool, competition under way, and kind of result."""
        visit, _, today = self._visit, self._visit.words, str(datetime.date.today())
        chosen, path = visit.values["competition"], visit.request.url.path
        links = [Link(_("No competition"), address(path, pool=self.pool), not chosen)]
        for one in visit.ledger.competitions(pool=self.pool):
            if (one.end or today) >= today or one.name == chosen:
                href = address(path, pool=self.pool, competition=one.name)
                links.append(Link(one.name, href, one.name == chosen))
        here = address(path, pool=self.pool, competition=chosen)
        ways = [
            Link(_("Win, draw or loss"), address(here, scores="no"), not self._by_score),
            Link(_("Scores"), address(here, scores="yes"), self._by_score),
        ]
        return [pool_links(visit, "games"), links, ways if self._is_free else []]

    def result_fields(
        self, labels: Sequence[str] = (), sides: Sequence[str] = ()
    ) -> list[FormInput]:
        """Return three buttons where a game is won, drawn or lost, and else two scores."""
        way = FormInput("scores", "hidden", "yes" if self._by_score else "no")
        if not self._by_score:
            choices = list(zip(_OUTCOMES, labels or _OUTCOMES, strict=True))
            return [way, FormInput("result", "radios", choices=choices, required=True, data=BIG)]
        return [way] + [
            FormInput(name, "number", label=label, required=True, narrow=True, also_for="result")
            for name, label in zip(("score1", "score2"), sides or ("", ""), strict=True)
        ]

    def detail_fields(self, only_rosters: bool = False) -> list[FormInput]:
        found = map(self._detail, self._details)
        return [one for one in found if one.name.startswith("roster") or not only_rosters]

    def _detail(self, declared: FormField) -> FormInput:
        """Return a field with the competition's value, or with each entrant's for app.js."""
        name, kind, competition = declared.name, declared.name.rstrip("12"), self.competition
        rows = competition.table if competition and kind != name else ()
        entered = {row.id: str(row.columns[kind]) for row in rows if row.columns.get(kind)}
        value = competition.fields.get(name, "") if competition else ""
        if name == f"{kind}1" and self._visit.player:
            value = entered.get(self._visit.player, "")
        data = {"follows": f"player{name[-1]}", "entered": json.dumps(entered)} if entered else {}
        folded = kind != "roster" and not value
        return ledger_field(self._visit.words, declared, value=value, folded=folded, data=data)

    def result(self, values: Values) -> str:
        if not self._by_score:
            return values["result"]
        return f"{self._score(values, 'score1')}-{self._score(values, 'score2')}"

    def _score(self, values: Values, field: str) -> str:
        if not (_SCORE if self._is_free else _WHOLE).fullmatch(text := values[field]):
            if self._is_free:
                template = '"{text}" is no score: write a number, such as 2 or 2.5.'
                raise Refused(Message("no-number", template, text=text, field=field))
            template = '"{text}" is no score: write a whole number, such as 2.'
            raise Refused(Message("no-number", template, text=text, field=field))
        return text

    def stated(self, values: Values, names: Sequence[str]) -> dict[str, str]:
        """Return a game's fields. What its competition says anyway is left to that."""
        usual = self.competition.fields if self.competition else {}
        stated = values.filled(["competition", *names])
        return {name: value for name, value in stated.items() if usual.get(name) != value}
