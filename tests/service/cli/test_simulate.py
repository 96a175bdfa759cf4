import json

import pytest

from engine.games import GAMES
from service.cli import main


@pytest.mark.parametrize("game", sorted({name for name, _ in GAMES}))
def test_the_same_seed_plays_the_same_valid_chain_of_hands(game, tmp_path, capsys):
    def simulate(folder, seed):
        words = ["simulate", game, "--hands", "３", "--seed", seed, "--out", str(tmp_path / folder), "--json"]
        assert main(words) == 0
        files = sorted((tmp_path / folder).iterdir())
        return json.loads(capsys.readouterr().out), [path.read_bytes() for path in files]

    answer, records = simulate("one", "7")
    assert (answer["hands"], len(records)) == (3, 3)
    assert simulate("again", "7") == (answer, records)
    assert not set(simulate("other", "8")[1]) & set(records)
    assert main(["verify", str(tmp_path / "one"), "--key", answer["key"], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["breaks"] == []


def test_a_run_without_a_seed_prints_the_one_that_repeats_it(capsys):
    main(["simulate", "chinchiro", "--hands", "20"])
    output = capsys.readouterr().out
    main(["simulate", "chinchiro", "--hands", "20", "--seed", output.splitlines()[0].split()[-1]])
    assert capsys.readouterr().out == output


@pytest.mark.parametrize("count", ["0", "-1", "1.5", "many", "10000001"])
def test_a_senseless_number_of_hands_is_refused(count, capsys):
    with pytest.raises(SystemExit):
        main(["simulate", "chinchiro", "--hands", count])
    assert "give a whole number" in capsys.readouterr().err


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["simulate", "chinchiro", "--hands", "1", "--out", str(tmp_path / "file")]) == 2
    assert capsys.readouterr().err.startswith("oyako: can't write records")
