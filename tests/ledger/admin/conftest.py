from tests.faults.conftest import file, filled, start  # noqa: F401
