import shutil

import pytest

from tests.support import EXAMPLES


@pytest.fixture
def examples(folder):
    """The folder that the manual assumes: empty but for a copy of the examples."""
    shutil.copytree(EXAMPLES, folder / "examples")
    return folder
