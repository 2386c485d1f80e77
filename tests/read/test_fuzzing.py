from random import Random

import pytest

from tests.read.fuzzing import SEEDS, attempt, mutated, target_of


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: target_of(seed).name)
def test_a_changed_file_is_read_or_refused(seed):
    assert target_of(seed).run(seed[1:])
    random = Random(1)
    for _ in range(15):
        attempt(mutated(mutated(seed, random), random))
