"""What the public pages are called and what they show, as the ledger remembers it."""

from typing import NamedTuple

from ledger.store.facts_site import SiteSet
from ledger.store.texts import is_erased
from ledger.views.view import View


class SiteSettings(NamedTuple):
    title: str = ""
    show_ids: bool = False
    indexing: bool = False

    def changed(self, change: SiteSet) -> "SiteSettings":
        return self._replace(**change.model_dump(exclude_none=True))

    def as_text(self) -> dict[str, str]:
        """Return each as it is typed."""
        return {
            name: value if isinstance(value, str) else "yes" if value else "no"
            for name, value in self._asdict().items()
        }


def site_settings(view: View) -> SiteSettings:
    settings = SiteSettings()
    for _, change in view.facts_in_force(SiteSet.NAME, SiteSet):
        settings = settings.changed(change)
    return settings._replace(title="") if is_erased(settings.title) else settings
