"""What `Ledger` returns. The fields are those of the command line's JSON.

Dates are ISO text, ids are strings such as "p7", and ratings are exact decimals.
"""

from ledger.results.access import *
from ledger.results.base import *
from ledger.results.bridge import *
from ledger.results.competitions import *
from ledger.results.correcting import *
from ledger.results.forms import *
from ledger.results.importing import *
from ledger.results.players import *
from ledger.results.publishing import *
from ledger.results.ratings import *
from ledger.results.reconciling import *
from ledger.results.records import *
from ledger.results.reports import *
from ledger.results.rules import *
from ledger.results.seasons import *
from ledger.results.sources import *
from ledger.results.upkeep import *
from ledger.results.words import *
