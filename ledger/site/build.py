"""Write every page of the site to a folder, from one snapshot of the ledger."""

from pathlib import Path

from ledger.errors import Refused, Unavailable
from ledger.results import SiteBuilt
from ledger.site.folder import Folder
from ledger.site.pages import SUBFOLDERS, Site, SiteOptions
from ledger.store.database import Database
from ledger.store.sqlite import Sqlite
from ledger.views.view import Pool, View
from projections.core.messages import Message


def refuse_if_holding(root: Path, database: Database) -> None:
    """The site's folder is uploaded whole, so the ledger must not be in it."""
    if isinstance(database, Sqlite) and root.resolve() in database.path.parents:
        raise Refused(
            Message(
                "site-folder-holds-ledger",
                "Nothing was written: {folder} holds the ledger, which would be uploaded with the "
                "site. Name a folder for the site alone, such as {example}.",
                folder=str(root.resolve()),
                example=str(root / "site"),
                field="folder",
            )
        )


def build(view: View, root: Path, options: SiteOptions, pool: Pool | None) -> SiteBuilt:
    """Bring the site in `root` up to date, and remove the pages that it no longer has."""
    site = Site(view, options, pool)
    view.progress("Reading", 0, 0)
    site.preload()
    paths, folder, written = site.addresses(), Folder(root, SUBFOLDERS), 0
    try:
        folder.claim(paths)
        for done, path in enumerate(paths):
            view.progress("Writing pages", done, len(paths))
            page = site.page(path)
            assert page, f"the site lists {path}, so it has that page"
            written += folder.write(path, page.text)
        removed = folder.finish(set(paths))
    except OSError as error:
        raise Unavailable(
            Message(
                "site-unwritable",
                "The site cannot be written in {folder} ({cause}). Each page there is whole, "
                "but some may be old: put that right and build again.",
                folder=str(root),
                cause=error.strerror,
            )
        ) from None
    return SiteBuilt(
        folder=str(root),
        index=str(root / "index.html"),
        language=site.language,
        files=len(paths),
        written=written,
        removed=removed,
        position=site.head.position,
        hash=site.head.hash,
    )
