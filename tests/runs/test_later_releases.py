"""A run that one release began goes on in a later one, which has more options and tallies."""

import numpy as np
import pandas as pd
import pytest

from tests.runs.toy import Dice, DiceRules, same
from tresssim import InputError
from tresssim.runs.context import run_job


class LaterRules(DiceRules):
    new_rule: bool = False


class Later(Dice):
    new_rule = False

    @property
    def rules(self):
        return LaterRules(sides=self.sides, new_rule=self.new_rule)

    def play(self, first, count):
        batch = super().play(first, count)
        batch.tallies["new_tally"] = np.array(count)
        for name, rows in batch.rows.items():
            batch.rows[name] = np.rec.fromarrays(
                [rows["game"], rows["even"], rows["dice"], rows["game"]],
                [*rows.dtype.descr, ("new_column", np.int64)],
            )
        return batch


class WithDeadTally(Dice):
    def play(self, first, count):
        batch = super().play(first, count)
        batch.tallies["dead_tally"] = np.array(count)
        return batch


class UnderNewRule(Later):
    new_rule = True


@pytest.mark.parametrize("count", [25, 100])
def test_an_old_run_goes_on_without_the_new_tally_and_says_so(count, tmp_path, capsys):
    run_job(Dice(rows=True), 40, out=tmp_path)
    assert same(run_job(Later(rows=True), count, out=tmp_path), run_job(Dice(), count))
    assert "did not count new tally" in capsys.readouterr().err
    columns = {tuple(pd.read_parquet(path)) for path in (tmp_path / "games").iterdir()}
    assert columns == {("game", "even", "dice_0", "dice_1")}


def test_a_new_option_off_its_default_is_another_run(tmp_path):
    run_job(Dice(), 40, out=tmp_path)
    with pytest.raises(InputError, match="new_rule is False there and True here"):
        run_job(UnderNewRule(), 100, out=tmp_path)


def test_an_option_of_a_later_release_is_named(tmp_path):
    run_job(Later(), 40, out=tmp_path)
    with pytest.raises(InputError, match=r"newer tresssim.*new_rule"):
        run_job(Dice(), 100, out=tmp_path)


@pytest.mark.parametrize("count", [25, 100])
def test_a_run_goes_on_without_a_tally_that_is_no_longer_counted(count, tmp_path):
    run_job(WithDeadTally(), 40, out=tmp_path)
    for _ in range(2):
        assert same(run_job(Dice(), count, out=tmp_path), run_job(Dice(), count))


def test_other_behaviour_is_noticed_though_a_tally_is_no_longer_counted(tmp_path):
    class Loaded(Dice):
        def play(self, first, count):
            return super().play(first + 1, count)

    run_job(WithDeadTally(), 40, out=tmp_path)
    with pytest.raises(InputError, match="now come out differently"):
        run_job(Loaded(), 100, out=tmp_path)
