"""The `Ledger` facade: one method for each thing that the command line does.

Each topic has its methods in a module here, its results in the module of that name in
`ledger.results`, and its page in `docs/reference`. A method reads its arguments, and hands one
query or one write to the session. It imports that itself, so that a command loads only its own.
"""

from ledger.api.access import AccessMethods
from ledger.api.bridge import BridgeMethods
from ledger.api.checking import CheckingMethods
from ledger.api.competitions import CompetitionsMethods
from ledger.api.correcting import CorrectingMethods
from ledger.api.forms import FormMethods
from ledger.api.importing import ImportingMethods
from ledger.api.players import PlayersMethods
from ledger.api.publishing import PublishingMethods
from ledger.api.ratings import RatingsMethods
from ledger.api.reconciling import ReconcilingMethods
from ledger.api.records import RecordsMethods
from ledger.api.reports import ReportsMethods
from ledger.api.rules import RulesMethods
from ledger.api.seasons import SeasonsMethods
from ledger.api.sources import SourcesMethods
from ledger.api.upkeep import UpkeepMethods
from ledger.api.words import WordsMethods


class Ledger(
    AccessMethods,
    BridgeMethods,
    CheckingMethods,
    CompetitionsMethods,
    CorrectingMethods,
    ImportingMethods,
    PlayersMethods,
    PublishingMethods,
    RatingsMethods,
    ReconcilingMethods,
    RecordsMethods,
    ReportsMethods,
    RulesMethods,
    SeasonsMethods,
    SourcesMethods,
    UpkeepMethods,
    WordsMethods,
    FormMethods,
):
    """A ledger at a file's path or a postgresql:// URL. It holds nothing open between calls.

    Each read sees one snapshot. Each write is stored whole or not at all, and with `dry_run` it
    is made and rolled back. Whatever cannot be done raises a `LedgerError`.

    `by` is the author of its writes (default: the login name), `wait` the seconds that a write
    queues behind others. `notify` is told of a new ledger or a wait, and `progress` of long work:
    what it is, how much is done, and of how much (0 when not known).
    """
