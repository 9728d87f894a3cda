"""The import's rules of who is who and of growing events, for one game that an officer types."""

from ledger.command import Command
from ledger.errors import Refused
from ledger.importing.admitting import Admissions
from ledger.importing.directory import Directory
from ledger.importing.existing import ExistingRecords
from ledger.importing.last_rows import LastRows
from ledger.importing.placing import tournament_to_join
from ledger.importing.sides import reseated
from ledger.importing.tournaments import Tournaments
from ledger.readers.records import Person, PlayerRecord, Reading
from ledger.text.names import title_key
from ledger.views.view import Pool, View
from projections.core.history import Game
from projections.core.messages import Message


def event_named(view: View, pool: Pool, name: str, game: Game) -> int:
    """The stored event of this name that a game belongs to, or 0."""
    tournaments = Tournaments(ExistingRecords(view, pool), pool, Directory(view), LastRows(view))
    joined = tournament_to_join(tournaments, title_key(name), [reseated(game, view.merged)])
    return joined.id if joined else 0


def player_with_id(command: Command, pool: Pool, name: str, identifier: str, *, new: bool) -> int:
    """The key of the person with this name and federation id, who is added if `new` allows."""
    person, directory = Person(name, identifier), Directory(command.view)
    reading = Reading(players=[PlayerRecord(0, person, "", {})])
    key = directory.resolve(reading, pool.system.issuer)[person]
    if objection := directory.objection(key):
        raise Refused(objection.within("{message}."))
    if person in directory.contested:
        raise Refused(directory.contest(person, key).within("{message}."))
    if key < 0 and not new:
        raise Refused(
            Message(
                "no-such-player",
                'There is no player "{name}" ({id}). For a new one, add {option:new}.',
                name=name,
                id=identifier,
            )
        )
    command.warnings += [notice.message for notice in reading.notices]
    admissions = Admissions(command, directory)
    key = admissions.admit(key)
    admissions.store()
    command.flush()  # so that the same id again is the same person
    return key
