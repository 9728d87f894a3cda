"""What earlier imports knew: each file by its bytes, and how each source was read."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import chain, takewhile
from pathlib import Path

from ledger.store.facts import FilesImported, ImportedFile
from ledger.store.facts_sources import (
    PlayersListed,
    SourceAdded,
    SourceRemoved,
    SourceSettings,
    SourcesRemembered,
)
from ledger.views.erased import LostTexts
from ledger.views.view import View


class PastImports:
    """With no view, nothing was imported before."""

    def __init__(self, view: View | None) -> None:
        self._view = view
        self._reverted: Collection[int] = view.reverted if view else ()

    @cached_property
    def _by_hash(self) -> dict[str, list[tuple[int, ImportedFile]]]:
        found = defaultdict(list)
        for entry, imported in self._view.facts_for("imports", FilesImported) if self._view else ():
            for file in imported.files:
                found[file.sha256].append((entry.decision, file))
        return found

    def imports_of(self, sha256: str, pool: str) -> list[ImportedFile]:
        """The standing imports of this very file into a pool."""
        imports = self._by_hash.get(sha256, ())
        return [f for decision, f in imports if f.pool == pool and decision not in self._reverted]

    @cached_property
    def _newest(self) -> dict[tuple[str, str], int]:
        """By pool and source, the first standing import of its latest version."""
        newest: dict[tuple[str, str], int] = defaultdict(int)
        for digest, imports in self._by_hash.items():
            first = self._first(digest)
            for decision, file in imports:
                # With nothing known, it was another file that happens to have the same name.
                if decision not in self._reverted and file.known:
                    newest[file.pool, file.source] = max(first, newest[file.pool, file.source])
        return newest

    def _first(self, digest: str) -> int:
        standing = (d for d, _ in self._by_hash.get(digest, ()) if d not in self._reverted)
        return min(standing, default=0)

    def superseded(self, sha256: str, source: str, pool: str) -> tuple[int, int] | None:
        """The decision that first imported this file, and the one that brought a later version."""
        first = self._first(sha256)
        later = self._newest.get((pool, source), 0) if first else 0
        return (first, later) if later > first else None

    def lines_skipped(self, sha256: str, format_: str) -> list[set[int]]:
        """For each import of this very file, reverted or not, the lines that it skipped."""
        imports = (file for _, file in self._by_hash.get(sha256, ()) if file.format == format_)
        return [{line for line, _ in file.skipped} for file in imports]

    def lost_names(self) -> dict[str, list[ImportedFile]]:
        """By hash, the sheets of each file whose erased name is known by nothing but its bytes."""
        lost, found = LostTexts(self._view), {}
        for digest, imports in self._by_hash.items():
            if own := {f.file: f for _, f in imports if f.file in lost}:
                found[digest] = list(own.values())
        return found

    def code_pages(self) -> dict[str, str]:
        """The encoding last recorded for each hash and each source, where it was not Unicode."""
        standing = (one for imports in self._by_hash.values() for one in imports)
        return {
            key: file.encoding
            for decision, file in sorted(standing, key=lambda one: one[0])
            if decision not in self._reverted and file.encoding and "utf" not in file.encoding
            for key in (file.sha256, file.source)
        }

    def is_latest(self, sha256: str, source: str) -> bool:
        """Whether this very file is what the last standing import of its source read."""
        return self._latest.get(source, (0, "", ""))[1] == sha256

    @cached_property
    def _latest(self) -> dict[str, tuple[int, str, str]]:
        """By source, the decision, hash and pool of its last standing import."""
        imports = (one for found in self._by_hash.values() for one in found)
        standing = sorted(
            (d, f.source, f.sha256, f.pool) for d, f in imports if d not in self._reverted
        )
        return {source: (decision, sha256, pool) for decision, source, sha256, pool in standing}

    def pools_of(self, name: str) -> list[str]:
        """The pools that a source went to, or the files of a folder of that name."""
        own = (one for source, one in self._latest.items() if source.partition("/")[0] == name)
        return [pool for _, _, pool in own if pool]

    def files_of_folder(self, name: str) -> list[ImportedFile]:
        """Each file of results that was imported from the folder now followed, as it last was."""
        added = self._view.facts_in_force(SourceAdded.NAME, SourceAdded) if self._view else ()
        places = [(entry.decision, one.path) for entry, one in added if one.name == name]
        here = takewhile(lambda place: place[1] == places[-1][1], reversed(places))
        since = min((decision for decision, _ in here), default=0)
        imports = sorted(chain.from_iterable(self._by_hash.values()), key=lambda one: one[0])
        last = {
            file.source: file
            for decision, file in imports
            if decision > since and decision not in self._reverted
            if file.pool and file.source.startswith(f"{name}/")
        }
        return list(last.values())

    @cached_property
    def _sources(self) -> tuple[dict[str, SourceAdded], dict[tuple[str, str], SourceSettings]]:
        added: dict[str, SourceAdded] = {}
        settings: dict[tuple[str, str], SourceSettings] = {}
        kinds = (SourceAdded, SourceRemoved, SourcesRemembered)
        entries = [
            e for kind in kinds if self._view for e, _ in self._view.facts_in_force(kind.NAME, kind)
        ]
        for fact in (entry.fact for entry in sorted(entries, key=lambda entry: entry.position)):
            if isinstance(fact, SourcesRemembered):
                settings.update({(one.name, one.pool): one for one in fact.sources})
            elif isinstance(fact, SourceAdded | SourceRemoved):
                own = [key for key in settings if fact.name in (key[0], key[0].partition("/")[0])]
                forgotten = [settings.pop(key) for key in own]
                added.pop(fact.name, None)
                if isinstance(fact, SourceAdded):
                    added[fact.name] = fact
                    imported = [
                        one.model_copy(update={"name": fact.name})
                        for one in settings.values()
                        if fact.kind == "file" and one.name == Path(fact.path).name
                    ]
                    for one in forgotten or imported:
                        if one.asked and fact.pool in ("", one.pool):
                            settings[one.name, one.pool] = _with_options(one, fact)
        return added, settings

    @property
    def added(self) -> dict[str, SourceAdded]:
        """The sources that are followed, by name."""
        return self._sources[0]

    @property
    def settings(self) -> dict[tuple[str, str], SourceSettings]:
        """How each source is remembered, by its name and pool."""
        return self._sources[1]

    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.added, *(name for name, _ in self.settings)]))

    @cached_property
    def listed(self) -> dict[str, tuple[int, ...]]:
        """Whom each players file held when it was last imported."""
        facts = self._view.facts_for(PlayersListed.NAME, PlayersListed) if self._view else ()
        return {fact.source: fact.players for _, fact in facts}


def _with_options(held_back: SourceSettings, added: SourceAdded) -> SourceSettings:
    """A source that is added anew keeps its finding, for its next import to close or to repeat."""
    mapped = {
        theirs: "" for theirs, ours in added.headers if (theirs, ours) not in held_back.headers
    }
    return held_back.model_copy(
        update={
            "headers": added.headers,
            "fields": added.fields,
            "date_order": added.date_order or held_back.date_order,
            "columns": tuple((mapped | dict(held_back.columns)).items()),  # no longer unexpected
        }
    )
