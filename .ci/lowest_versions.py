"""Print the dependencies as pip constraints, each at the lowest that pyproject.toml allows."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
for requirement in project["dependencies"]:
    if ">=" not in requirement:
        raise SystemExit(f"{requirement} has no lowest version.")
    print(requirement.replace(">=", "=="))
