import os
import pickle
import signal

import pytest
from pandas.testing import assert_frame_equal

import bdmrf
from bdmrf import _worker


def get_process():
    return _worker._get_session().worker.process


def test_a_pickled_fit_predicts_the_same_after_a_crash(survey, survey_fit):
    expected = survey_fit.predict(survey)
    get_process().kill()
    get_process().wait()
    assert_frame_equal(pickle.loads(pickle.dumps(survey_fit)).predict(survey), expected)


def test_a_crash_during_a_command_is_an_error(survey, monkeypatch):
    read_value = _worker.read_value

    def kill_and_read(stream):
        get_process().kill()
        stream.read()
        return read_value(stream)

    monkeypatch.setattr(_worker, "read_value", kill_and_read)
    with pytest.raises(bdmrf.BdmrfError, match="ended unexpectedly"):
        bdmrf.fit(survey)


def test_an_interrupt_ends_the_worker(survey, monkeypatch):
    monkeypatch.setattr(_worker, "read_value", lambda stream: signal.default_int_handler(0, None))
    with pytest.raises(KeyboardInterrupt):
        bdmrf.fit(survey)
    assert get_process().poll() is not None


@pytest.mark.skipif("BDMRF" in os.environ, reason="BDMRF names another launcher")
def test_a_missing_jdk_is_an_error_that_gives_the_remedy(survey, tmp_path, monkeypatch):
    bdmrf.stop_worker()
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(bdmrf.BdmrfError, match="Install JDK 25"):
        bdmrf.fit(survey)
