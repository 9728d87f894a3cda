"""Every kind of fact, by the name under which it is stored."""

from importlib import import_module
from pkgutil import iter_modules

from ledger import store
from ledger.store.facts import Fact

for _module in iter_modules(store.__path__):
    if _module.name.startswith("facts_"):
        import_module(f"{store.__name__}.{_module.name}")

FACTS: dict[str, type[Fact]] = {fact.NAME: fact for fact in Fact.__subclasses__()}
