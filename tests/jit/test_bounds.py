import json

from tests.runs.processes import environment, finished

SCRIPT = "import json, tests.jit.extremes as extremes; print(json.dumps(extremes.main()))"


def test_no_engine_reaches_outside_its_arrays():
    code, out, err = finished("-c", SCRIPT, env=environment(NUMBA_BOUNDSCHECK="1"))
    assert code == 0, err
    done = json.loads(out)
    assert done.pop("overruns_caught") == 3
    assert len(done) == 4
    assert min(done.values()) >= 16, done
