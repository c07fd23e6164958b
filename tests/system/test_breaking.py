"""The short form of `long_breaking`: a few reviewers at once, and then each part killed once."""

from tests.support.breaking import NO_ERROR, assert_nothing_is_lost_or_doubled, seconds_until_all_has_ended
from tests.support.crowd import Crowd
from tests.support.server import wait_for


def wait_for_reviews(crowd, more):
    wanted = len(crowd.acknowledged) + more
    wait_for(lambda: len(crowd.acknowledged) >= wanted, "more reviews")


def test_people_at_work_lose_nothing_when_each_part_is_killed(installation):
    crowd = Crowd(installation.url, installation.ask("set_the_scene", 5, 20, 300), 20, seconds_to_think=1)
    with crowd.working():
        wait_for(lambda: len(+crowd.mishaps) == 3, "a double click, a second tab and a racing edit")
        wait_for(lambda: crowd.runs[1:] and crowd.imports[1:], "a run and an import to end")
        wait_for_reviews(crowd, 10)
        assert crowd.statuses.keys() <= NO_ERROR
        for part in reversed(installation.parts):
            installation.kill_and_restart(part)
            wait_for_reviews(crowd, 5)
    seconds_until_all_has_ended(crowd)
    assert_nothing_is_lost_or_doubled(crowd, installation.ask("what_was_stored"))
    assert 500 not in crowd.statuses
