"""Importing files."""

from collections.abc import Mapping, Sequence

from ledger import results
from ledger.api.arguments import (
    NOTHING,
    Input,
    answers_in,
    given_file,
    reading_options,
)
from ledger.api.base import LedgerBase
from ledger.command import Intent
from ledger.views.lookup import Day


class ImportingMethods(LedgerBase):
    def import_files(
        self,
        *files: Input,
        system: str | None = None,
        pool: str | None = None,
        date: Day | None = None,
        fields: Mapping[str, object] = NOTHING,
        headers: Mapping[str, str] = NOTHING,
        date_order: str | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
        update: bool = False,
        source: str | None = None,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
        speed: str | None = None,
        yes: bool = False,
        repairs: Input | None = None,
        reason: str = "",
        dry_run: bool = False,
        expect: int | None = None,
    ) -> results.Imported:
        """Record files or folders, all or nothing. They are read before the write begins.

        `fields` supplies what the files lack, and `headers` says what their columns are.
        `yes` lets `update` go ahead with what looks like an older version or another file.
        `repairs` is a file of repairs, whose steps answer its findings in the same decision.
        """
        from ledger.importing.importer import prepare_import
        from ledger.importing.links import refuse_links
        from ledger.importing.request import ImportRequest, checked_speed

        refuse_links(files)
        options = reading_options(date, date_order, encoding, headers, fields)
        request = ImportRequest(
            options,
            system=system,
            pool=pool,
            source=source,
            include=include,
            exclude=exclude,
            speed=checked_speed(speed),
            skip_bad=skip_bad,
            update=update,
            confirmed=yes,
        )
        work = prepare_import(self._session, (list(map(given_file, files)), request))
        return self._write(work, Intent(reason, dry_run, expect, answers_in(repairs)), create=True)

    def imports(self) -> list[results.ImportInfo]:
        """Each file of each import."""
        from ledger.queries import decisions

        return self._read(decisions.imports)

    @staticmethod
    def formats() -> list[results.FormatInfo]:
        """The formats that can be imported."""
        from ledger.readers.registry import readers

        return [results.FormatInfo(name=r.name, description=r.description) for r in readers()]
