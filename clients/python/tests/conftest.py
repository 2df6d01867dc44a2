import numpy as np
import pandas as pd
import pytest

import bdmrf


@pytest.fixture(scope="session")
def survey():
    random = np.random.default_rng(1)
    stress = random.normal(size=200)
    sleep, smoker, mood = stress + random.normal(size=(3, 200))
    sites = ["north", "unused", "NA", "=east"]
    return pd.DataFrame(
        {
            "stress": stress,
            "Schlafqualität": sleep,
            "smoker": smoker > 0,
            "mood": pd.cut(mood, [-np.inf, -1, 1, np.inf], labels=["red", "amber", "green"]),
            "site": pd.Categorical(random.choice(["north", "NA", "=east"], 200), sites),
        }
    )


@pytest.fixture(scope="session")
def survey_fit(survey):
    return bdmrf.fit(survey)
