"""Building the site from one snapshot of the ledger."""

import gc
from pathlib import Path

from ledger.errors import Unavailable
from ledger.results import SiteBuilt
from ledger.site.folder import Folder
from ledger.site.pages import PARTS, Site
from ledger.site.words import language_code
from ledger.text.names import tidy
from ledger.views.view import Pool, View


def build(view: View, root: Path, language: str, title: str, pool: Pool | None) -> SiteBuilt:
    language = language_code(language)
    view.progress("Reading", 0, 0)
    site = Site(view, [pool] if pool else list(view.pools.values()), language, tidy(title))
    files, folder, written = site.files(), Folder(root, PARTS), 0
    try:
        folder.claim(files)
        for done, (path, make) in enumerate(files.items()):
            view.progress("Writing pages", done, len(files))
            written += folder.write(path, make(path))
            gc.collect(0)  # templates leave cycles, and the collector rests during a read
        removed = folder.finish(files)
    except OSError as error:
        raise Unavailable(
            f"The site cannot be written in {root} ({error.strerror}). Each page there is whole, "
            "but some may be old: put that right and build again."
        ) from None
    head = view.stream.head()
    return SiteBuilt(
        folder=str(root),
        index=str(root / "index.html"),
        language=language,
        files=len(files),
        written=written,
        removed=removed,
        position=head.position,
        hash=head.hash,
    )
