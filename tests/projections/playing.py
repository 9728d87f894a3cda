"""Small files of games and seeds, imported into a ledger."""

from pathlib import Path

from tests.support import write

GAME = "date,player1,player2,result"


def import_rows(ledger, system, header, *rows, **options):
    name = f"file{len(list(Path().glob('file*')))}.csv"
    imported = ledger.import_files(
        write(name, "\n".join([header, *rows])), system=system, **options
    )
    assert imported.set_aside == 0
    return imported


def working(ledger, player, **options):
    """The lines of a player's last step."""
    return [line.text for line in ledger.explain(player, **options).steps[-1].working]
