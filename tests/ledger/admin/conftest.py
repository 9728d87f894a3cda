from tests.faults.conftest import file, filled  # noqa: F401
