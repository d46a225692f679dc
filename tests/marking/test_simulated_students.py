"""A quick, seeded sample of the pages that simulated_students.py makes."""

from marking.simulated_students import tally


def test_honest_pages_are_credited():
    found = tally("quick", 120, "honest")
    assert found["called wrong"] <= 1
    assert found["credited"] >= 115


def test_only_the_planted_error_is_blamed():
    assert tally("quick", 50, "planted")["blamed rightly"] >= 49


def test_near_misses_are_refused():
    assert tally("quick", 80, "near")["credited"] <= 1


def test_made_up_numbers_get_no_credit_and_no_diagnosis():
    found = tally("quick", 80, "made-up")
    assert found["credited"] + found["slip named"] <= 2
