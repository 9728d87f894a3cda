"""A game's fields as an officer types them, for a new game or a corrected one."""

from collections.abc import Collection, Mapping

from ledger.command import Command
from ledger.errors import Refused
from ledger.readers.parsing.cells import BadCell
from ledger.readers.parsing.dates import read_time
from ledger.readers.parsing.game_results import is_bye, read_result
from ledger.store.personal import Note
from ledger.text.names import is_federation_id, tidy
from ledger.views.lookup import candidates, find_key, no_such_player, parse_id, read_day
from ledger.views.view import Pool
from ledger.views.words import Dictionary
from projections.core.history import BYE, NOBODY, PLAYED, Game
from projections.core.messages import Message, fragment, there_are
from projections.core.parameters import suggest, whole
from projections.core.system import check_field

ONE_PERSON = Message("one-person", "Both sides are one person: correct one name.", field="player2")

_RESULT = ("result", "score1", "score2", "status")


def checked_name(text: str) -> str:
    if not tidy(text) or parse_id(text) or is_federation_id(text):
        raise Refused(
            Message(
                "not-a-name",
                '"{text}" cannot be a name: give one that is not empty, and is no id such as p7.',
                text=tidy(text),
                field="name",
            )
        )
    return tidy(text)


def normalize_fields(fields: Mapping[str, object]) -> dict[str, str]:
    """Typed fields as tidy text, under lower-case names."""
    return {key.strip().casefold(): tidy(str(value)) for key, value in fields.items()}


def only_known(fields: Collection[str], known: Collection[str], what: str) -> None:
    """Refuse a field that is not known, and suggest one that is. `what` is a literal."""
    for field in fields:
        if field not in known:
            near = suggest(field, known) or there_are(known)
            raise Refused(
                Message(
                    "no-such-field",
                    '{what} has no field "{field}".{near}',
                    what=fragment(what),
                    field=field,
                    near=near,
                )
            )


def game_field_names(pool: Pool) -> list[str]:
    return ["date", "time", "round", "event", *_RESULT, *pool.system.game_fields]


def named_player(command: Command, pool: Pool, text: str, *, new: bool) -> int:
    """Find the key meant. An unknown name makes a player only when asked to, or a typo would."""
    if candidates(command.view, text) or parse_id(text):
        return find_key(command.view, text, pool)
    if is_bye(text) or not text:
        return NOBODY
    if not new:
        lack = no_such_player(command.view, text)
        raise Refused(lack.within("{message} For a new player, add {option:new}."))
    key = command.number("p")
    command.note({key: Note(name=checked_name(text))}, lasting=True)
    command.flush()  # so that the same name again is the same person
    return key


def with_fields(command: Command, pool: Pool, game: Game, fields: Mapping[str, str]) -> Game:
    """The game with these fields typed over it. `placing.checked` then asks the rules."""
    fields = Dictionary(command.view, pool).typed(fields)
    try:
        if "date" in fields:
            game = game._replace(date=read_day(fields["date"]))
        if "time" in fields:
            game = game._replace(time=read_time(fields["time"]))
        if "round" in fields:
            number = fields["round"] and check_field("round", fields["round"], whole(1, 9999))
            game = game._replace(round=int(number or 0))
        if not fields.keys().isdisjoint(_RESULT):
            game = _with_result(game, fields)
    except BadCell as error:
        raise Refused(
            error.message.within("The game cannot be taken: {message}.", field=error.cause)
        ) from None
    if not game.date:
        raise Refused(
            Message("no-date", "A game needs a date: write date=2024-03-31.", field="date")
        )
    if game.player1 == NOBODY:
        raise Refused(
            Message(
                "no-player",
                "A game needs its first player; in a bye, the second is the one missing.",
                field="player1",
            )
        )
    if command.view.root(game.player1) == command.view.root(game.player2):
        raise Refused(ONE_PERSON)
    if game.player2 != NOBODY and game.status == BYE:
        raise Refused(
            Message(
                "no-bye", "A game with an opponent is no bye: give its result too.", field="result"
            )
        )
    status = BYE if game.player2 == NOBODY else game.status
    system = pool.system
    details = tuple(
        system.check_detail(field, fields.get(field, value))
        for field, value in zip(system.game_fields, game.details, strict=True)
    )
    return game._replace(status=status, details=details)


def _with_result(game: Game, fields: Mapping[str, str]) -> Game:
    status = fields.get("status", PLAYED)
    status = PLAYED if status.casefold() == "played" else status
    kept = ("", "") if "result" in fields else (game.score1, game.score2)
    scores = fields.get("score1", kept[0]), fields.get("score2", kept[1])
    result = read_result(fields.get("result", ""), *scores, status)
    if result is None:
        raise Refused(
            Message(
                "no-result",
                "A game needs a result, such as 1-0; {action:void} withdraws one.",
                field="result",
            )
        )
    return game._replace(score1=result.score1, score2=result.score2, status=result.status)
