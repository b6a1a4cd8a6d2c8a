import pytest

from benchmarks.monkey import run


@pytest.mark.parametrize("seed", range(4))
def test_the_monkey_breaks_nothing(seed):
    """`run` raises at any fault."""
    sent = run(seed, 200)
    assert sent.total() == 200
    assert len(sent) > 1
