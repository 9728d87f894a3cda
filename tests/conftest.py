import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def lacking(what):
    """Skip for want of something optional, except in CI, where everything must be there."""
    if os.environ.get("CI"):
        pytest.fail(f"CI needs {what}")
    pytest.skip(f"needs {what}")


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("RATINGS_CORPUS")
    if not folder or not Path(folder).is_dir():
        lacking("the corpus of real files: set RATINGS_CORPUS")
    return Path(folder).resolve()
