"""The half of the table of routes that `test_routes` only samples."""

from tests.support.route_judging import faults_in_the_table


def test_a_route_serves_everyone_whom_its_rule_lets_in(world, settings):
    faults = faults_in_the_table(world, settings, lambda rule: rule.who)
    assert not faults, "\n".join(faults)
