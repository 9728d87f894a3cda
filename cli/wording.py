"""The ways out that the ledger's messages name, as flags and commands."""

from ledger.formatting import Message, Wording

FLAGS = {
    "drop_ids": "drop-id",
    "fields": "set",
    "from_date": "from",
    "headers": "map",
    "ids": "id",
    "proposal": "with",
}
"""The arguments of `Ledger` whose flag has another name."""

COMMANDS = {
    "access": "access list",
    "add_access": "access add",
    "reports": "report list",
    "add_player": "player add",
    "add_competition": "competition add",
    "add_to_category": "category add",
    "competitions": "competition list",
    "edit_competition": "competition edit",
    "enter": "competition enter",
    "include_events": "competition include",
    "add_source": "source add",
    "alias": "player alias",
    "duplicates": "player duplicates",
    "edit_player": "player edit",
    "erase": "player erase",
    "import_files": "import",
    "load_rules": "rules load",
    "merge": "player merge",
    "players": "player list",
    "published": "list --published",
    "ranking": "list",
    "remove_source": "source remove",
    "rename": "player rename",
    "rules": "rules show",
    "save_rules": "rules save",
    "seed": "player seed",
    "set_rules": "rules set",
    "sources": "source list",
    "split": "player split",
    "unmerge": "player unmerge",
}
"""The methods of `Ledger` whose command has another name."""


class Terminal(Wording):
    def option(self, name: str, value: str) -> str:
        flag = "--" + FLAGS.get(name, name.replace("_", "-"))
        if " " in value:
            return f'{flag} "{value}"'
        return f"{flag} {value}" if value else flag

    def action(self, name: str, arguments: str) -> str:
        return f"`ratings {COMMANDS.get(name, name)} {arguments}".rstrip() + "`"


TERMINAL = Terminal()


def worded(text: str) -> str:
    """A sentence of the ledger's, in the terminal's terms."""
    return text.worded(TERMINAL) if isinstance(text, Message) else text
