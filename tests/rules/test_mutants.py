"""`make mutants` is too slow for the suite, so this sees that an edit to the kernel has not left one behind."""

from tests.rules.mutants import KERNEL, MUTANTS, ROOT


def test_every_mutant_still_has_one_place_in_the_source():
    places = {right: (ROOT / KERNEL / file).read_text("utf-8").count(right) for _, file, right, _ in MUTANTS}
    assert {right: count for right, count in places.items() if count != 1} == {}
