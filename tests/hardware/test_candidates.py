import numpy as np

from costcalc.hardware.candidates import Candidates
from pricing.catalog import bundled_catalog


def four():
    counts = np.array([1, 2, 4, 8])
    return Candidates(bundled_catalog(), True, np.arange(4), counts, counts, np.array([1.0, 1.9, 3.6, 7.0]))


def test_a_part_of_a_part_picks_its_own_setup():
    whole = four()
    assert whole.one(0).gpu_count == 1
    part = whole.only(whole.gpu_count > 1).only(np.array([2, 0]))
    assert [(part.one(place).gpu_count, part.one(place).speed) for place in (0, 1)] == [(8, 7.0), (2, 1.9)]


def test_an_earlier_pick_does_not_hide_a_change():
    whole = four()
    part = whole.only(np.array([1, 3]))
    assert (whole.one(1).speed, part.one(0).speed) == (1.9, 1.9)
    assert whole.changed(speed=whole.speed * 2).one(1).speed == 3.8
    assert part.changed(speed=0.5).one(0).speed == 0.5
    assert part.joined([whole]).one(2).gpu_count == 1
    assert whole.one(1).speed == 1.9
