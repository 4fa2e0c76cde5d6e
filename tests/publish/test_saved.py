import math

import pandas as pd
import pytest

from tresssim import InputError
from tresssim.publish.folder import DATA, ReportFolder, load_tables, save_tables

TABLE = pd.DataFrame(
    {"name": ["nan", "æ", ""], "x": [1 / 3, math.inf, math.nan], "n": [1, 2, 2**62], "ok": True}
)


def test_tables_come_back_to_the_last_digit(tmp_path):
    save_tables(ReportFolder(tmp_path), {"seed": 1}, {"t": TABLE, "none": TABLE[["x"]][:0]})
    saved = load_tables(ReportFolder(tmp_path))
    assert saved.identity == {"seed": 1}
    pd.testing.assert_frame_equal(saved.tables["t"], TABLE, check_exact=True)
    assert list(saved.tables["none"]) == ["x"]


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": "x"}'])
def test_other_files_are_not_data(tmp_path, text):
    (tmp_path / DATA).write_text(text)
    assert load_tables(ReportFolder(tmp_path)) is None


@pytest.mark.parametrize(
    ("old", "new", "cause"), [('"format": 1', '"format": 2', "newer"), ("0.33", "0.93", "edited")]
)
def test_newer_or_changed_data_are_refused(tmp_path, old, new, cause):
    save_tables(ReportFolder(tmp_path), {}, {"t": TABLE})
    (tmp_path / DATA).write_text((tmp_path / DATA).read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        load_tables(ReportFolder(tmp_path))
