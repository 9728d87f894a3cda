"""Sources to follow: a sheet, a file or a folder that is imported again and again."""

import os
from collections.abc import Mapping, Sequence

from ledger import results
from ledger.api.arguments import NOTHING, File, Input, answers_in, reading_options
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.results.sources import SourceInfo
from ledger.views.lookup import Day


class SourcesMethods(LedgerBase):
    def add_source(
        self,
        name: str,
        place: File,
        *,
        system: str | None = None,
        pool: str | None = None,
        date: Day | None = None,
        fields: Mapping[str, object] = NOTHING,
        headers: Mapping[str, str] = NOTHING,
        date_order: str | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        speed: str | None = None,
        sheets_only: bool = False,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Written:
        """Follow a file, a folder or a link, with the options of an import. Nothing is read yet.

        `sheets_only` refuses any place but a Google sheet, for a caller who is elsewhere.
        """
        from ledger.importing import followed
        from ledger.importing.request import ImportRequest, checked_speed

        request = ImportRequest(
            reading_options(date, date_order, encoding, headers, fields),
            system=system,
            pool=pool,
            include=include,
            exclude=exclude,
            speed=checked_speed(speed),
            skip_bad=skip_bad,
        )
        return self._decide(
            lambda command: followed.add_source(
                command, name, os.fspath(place), request, sheets_only
            ),
            Intent(reason, dry_run, expect),
            create=True,
        )

    def sources(self) -> list[SourceInfo]:
        """The sources that were added, and those whose options an import has remembered."""
        from ledger.importing import followed

        return self._read(followed.list_sources)

    def remove_source(
        self, name: str, *, reason: str = "", dry_run: bool = False, expect: int | None = None
    ) -> results.Written:
        """Stop following a source, and forget its link and options. Its results stay."""
        from ledger.importing import followed

        intent = Intent(reason, dry_run, expect)
        return self._decide(lambda command: followed.remove_source(command, name), intent)

    def sync(
        self,
        *names: str,
        date: Day | None = None,
        fields: Mapping[str, object] = NOTHING,
        headers: Mapping[str, str] = NOTHING,
        date_order: str | None = None,
        encoding: str | None = None,
        update: bool = False,
        skip_bad: bool = False,
        yes: bool = False,
        repairs: Input | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Imported:
        """Import these sources, or all that were added, as one decision.

        If none has changed, nothing is stored, and the result's `position` is its `base`.
        The options are those of `import_files`, and are remembered as an import's are.
        """
        from ledger.importing import followed
        from ledger.importing.importer import NothingNew, prepare_import
        from ledger.importing.request import ImportRequest

        places = self._read(lambda view: followed.places_of(view, names))
        request = ImportRequest(
            reading_options(date, date_order, encoding, headers, fields),
            update=update,
            skip_bad=skip_bad,
            confirmed=yes,
        )
        work = prepare_import(self._session, *followed.jobs_for(places, request))
        try:
            return self._write(work, Intent(reason, dry_run, expect, answers_in(repairs)))
        except NothingNew as nothing:
            return nothing.result
