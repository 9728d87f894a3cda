"""Erasing a person: their details and the texts that name them go. Their games count as before."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import unquote

from ledger.command import Command
from ledger.errors import Refused
from ledger.importing.past import PastImports
from ledger.queries.reports import everything_said
from ledger.queries.traces import find_traces, other_spellings, positions_about
from ledger.results import DoubtfulWord, Erased, ErasedText, OtherSpelling
from ledger.store import facts, schema
from ledger.store.secrets import Secrets
from ledger.store.sql import delete_in
from ledger.store.texts import stand_in
from ledger.text.mentions import Mentions
from ledger.text.wording import counted
from ledger.views import upkeep
from ledger.views.erased import remember_names
from ledger.views.lookup import find_player, parse_id
from ledger.views.originals import drop_originals
from ledger.views.people import Identity, identities, merged_identities
from ledger.views.sign_in import SignIns
from ledger.views.view import View
from ledger.writes.text_erasure import TextErasure
from projections.core.messages import Message, all_of, fragment, listing


def erase(command: Command, player: str, also: Sequence[str], keep: Sequence[str]) -> Erased:
    """`also` are more players, by id, and more words that name them. `keep` spares texts."""
    view = command.view
    roots = {find_player(view, text) for text in (player, *filter(parse_id, also))}
    keys = [key for root in sorted(roots) for key in view.group(root)]
    people = list(map(str, merged_identities(view, sorted(roots)).values()))
    entries = view.stream.entries(range(1, view.position + 1))
    traces = find_traces(entries, set(keys))

    notes = [(row.player, row.note()) for row in view.stream.personal(keys)]
    names_by_key: dict[int, set[str]] = defaultdict(set)
    for key, note in notes:
        names_by_key[key].update(filter(None, [note.name, *note.aliases]))
    names = set().union(*names_by_key.values())
    others = {key: one for key, one in identities(view).items() if key not in keys}
    spellings = list(other_spellings(names, others, traces.corrected))
    misspelt = {one.name for one in spellings if one.corrected}
    mentions = Mentions(
        [*names, *misspelt, *(text for text in also if not parse_id(text))],
        [identifier for _, note in notes for identifier in note.ids],
        [name for one in others.values() for name in one.spellings],
    )
    is_kept = Mentions(keep, (), ()).has_whole_name

    def names_them(text: str) -> bool:
        return mentions.by_name(text) and not is_kept(text)

    texts = TextErasure(command, mentions, is_kept)
    own = {entry.position for entry, said in everything_said(view) if said.player in keys}
    texts.find(entries, own, set(positions_about(entries, keys, traces.records)))
    SignIns(view).end_all(lambda grant: grant.player in keys)
    command.reason, command.by = texts.cleared(command.reason), texts.cleared(command.by)
    originals, rows = drop_originals(view, traces.records, names_them)
    command.warnings += _cut_off_sources(view, names_them)
    remember_names(view, names_by_key)
    delete_in(view.sql, schema.personal.c.player, keys)
    command.add(facts.PlayersErased(players=tuple(keys)))
    if texts.found or texts.in_rules or originals:
        command.add(texts.fact(originals))
    command.warnings += _warnings(view, texts, spellings, mentions)
    doubtful = texts.doubtful()
    command.warnings += (_may_name_them(one, min(roots)) for one in doubtful)
    command.warnings += _in_others_details(others, spellings, mentions)

    ids = ", ".join(f"p{key}" for key in keys)
    written = command.close("erase", _summary(ids, len(texts.found), rows), ids)
    if texts.found:
        texts.delete()
        _rebuild_without_texts(view)
    return Erased(
        **vars(written),
        people=people if command.dry_run else [f"p{root}" for root in sorted(roots)],
        texts=[
            ErasedText(
                text=one.text if command.dry_run else stand_in(one.number),
                places=list(one.places),
                sealed=bool(one.withheld),
            )
            for one in texts.found.values()
        ],
        rows=rows,
        spellings=spellings,
        doubtful=doubtful,
    )


def _may_name_them(doubtful: DoubtfulWord, player: int) -> Message:
    return Message(
        "doubtful-word",
        '"{word}" may name this person too, and stays in {texts}, such as "{text}". To clear '
        "them, give that word as {option:also} to {action:erase p{player}}.",
        word=doubtful.word,
        texts=counted(len(doubtful.texts), "text"),
        text=doubtful.texts[0],
        player=player,
    )


def _warnings(
    view: View, texts: TextErasure, spellings: Sequence[OtherSpelling], mentions: Mentions
) -> Iterator[Message]:
    for one in spellings:
        yield Message(
            "other-spelling",
            '"{name}" ({id}) may be the same person, and is not erased: '
            "{action:erase {id}} does that.",
            name=one.name,
            id=one.id,
        )
    for name in texts.in_rules:
        yield Message(
            "named-rule",
            'The name of a rule, "{name}", cannot be erased. The site hides it, but the ledger '
            "and its exports still hold it.",
            name=name,
        )
    if sealed := sum(bool(one.withheld) for one in texts.found.values()):
        yield Message(
            "sealed-texts",
            "An earlier release sealed {texts} into the chain. The program withholds what is "
            "sealed wherever it would be shown, but the ledger's file, a backup and an export "
            "still hold it.",
            texts=fragment("{count} of the texts", count=sealed),
        )
    for pool in filter(mentions.by_name, view.pools):
        yield Message(
            "named-pool", 'The name of the pool "{pool}" cannot be erased, and stays.', pool=pool
        )


def _cut_off_sources(view: View, names_them: Callable[[str], bool]) -> Iterator[Message]:
    """Drop the links that name the person, and tell of each source whose place is lost."""
    secrets = Secrets(view.stream, schema.LINK)
    lost = [key for key, link in secrets.all().items() if names_them(unquote(link))]
    secrets.drop(lost)
    followed = PastImports(view).added.values()
    if any(str(one.source) in lost or names_them(one.path) for one in followed):
        yield Message(
            "source-cut-off",
            "The path or link of a source names this person, and goes too. {action:sources} shows "
            "which: add it again from another place, or remove it.",
        )


def _in_others_details(
    others: dict[int, Identity], spellings: Sequence[OtherSpelling], mentions: Mentions
) -> Iterator[Message]:
    """Other people's details are their own, and stay."""
    offered = {one.id for one in spellings}
    for key, one in others.items():
        if f"p{key}" not in offered and any(map(mentions.has_whole_name, [one.club, *one.aliases])):
            yield Message(
                "named-in-details",
                "The club or another spelling of p{player} holds this person's name, and stays: "
                "see {action:players p{player}}.",
                player=key,
            )


def _summary(ids: str, texts: int, rows: int) -> Message:
    parts = [fragment("the names, ids and club of {ids}", ids=ids)]
    if texts:
        parts.append(fragment("{texts} naming them", texts=counted(texts, "text")))
    if rows:
        parts.append(fragment("{rows} of imported files", rows=counted(rows, "row")))
    what = all_of(filter(None, [listing(parts[:-1]), parts[-1]]))
    return Message("erased", "Erased {what}. Their games count as before.", what=what, ids=ids)


def _rebuild_without_texts(view: View) -> None:
    """Any read model may hold a copy of a text, so all are made anew."""
    rebuilt = upkeep.rebuild(view.sql, view.progress)
    if rebuilt.changes:
        raise Refused(
            Message(
                "text-is-rated",
                "Nothing was stored: the rules read one of the texts that name this person, and "
                "{players} would move without it. Correct it first, or spare it with "
                "{option:keep}.",
                players=counted(len(rebuilt.changes), "player"),
            )
        )
