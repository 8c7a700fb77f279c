import numpy as np
import pytest
from scipy.special import ndtr

from core.normal import normal_score, normal_share


def test_it_is_scipy_s_curve_far_into_the_tails():
    z = np.linspace(-20, 5, 102).reshape(2, -1)
    assert normal_share(z) == pytest.approx(ndtr(z), rel=1e-11, abs=0)
    assert normal_score(ndtr(z)) == pytest.approx(z, abs=1e-9)
    assert np.isfinite(normal_score([0, 1])).all()
