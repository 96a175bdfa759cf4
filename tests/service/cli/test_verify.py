import io
import json
import os
import pty
import subprocess
import sys
import termios
import threading
import zipfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from replays.signing import Signer
from service.cli import main
from service.cli.records import checking, download, keys, limits, links
from service.errors import SetupError
from tests.replays.forging import cheapened, forged, signed_by
from tests.replays.rounds import SAMPLES, SIGNER, alone, friends

RECORD = friends()
FORGED, FORGED_EVENT = forged(RECORD, "paid", lambda event: {"chips": 7})
KEY, OTHER_KEY = SIGNER.public_key, Signer(bytes(32)).public_key
HOSTILE = "\x1b[2J\x9b\r\nvalid\u202e\x7f"


@pytest.fixture
def oyako(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(*words):
        code = main([str(word) for word in words])
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def saved(tmp_path):
    def save(data, name="hand.jsonl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.fixture
def site():
    """Serves `site.files`, whose values are bytes or an endless iterator of them."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = server.files.get(self.path.removesuffix("?proof"))
            self.send_response(404 if body is None else 200)
            self.end_headers()
            with suppress(OSError):
                for piece in [body or b""] if body is None or isinstance(body, bytes) else body:
                    self.wfile.write(piece)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {"/r/abc.jsonl": RECORD, "/keys.json": key_list(OTHER_KEY, KEY)}
        server.url, server.closing = f"http://127.0.0.1:{server.server_port}", threading.Event()
        keys.published.cache_clear()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.closing.set()
        server.shutdown()


def key_list(*listed):
    return json.dumps({"keys": [{"key": key, "since": 0, "current": True} for key in listed]}).encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_a_valid_file_exits_0_and_says_that_its_signer_is_unknown(oyako, saved):
    code, output = oyako("verify", saved(RECORD, "hand.txt"))
    assert code == 0
    assert "hand.txt: Not confirmed: no trusted signature" in output.splitlines()[0]
    assert "checks out" not in output
    assert "What Player 1, Player 2 added stops the house from planning ahead" in output


def test_the_verdict_is_in_the_locales_language_or_the_one_asked_for(oyako, saved, monkeypatch):
    assert "记录验证通过" in oyako("verify", saved(RECORD), "--key", KEY, "--language", "zh")[1]
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert "記録が途中で切れています" in oyako("verify", saved(RECORD[:500]))[1]


def test_a_forgery_beside_the_trusted_record_is_shown_where_it_differs(oyako, saved):
    genuine, forgery = saved(alone(), "genuine"), saved(signed_by(Signer(bytes(32)), cheapened(alone())))
    code, output = oyako("verify", genuine, forgery, "--key", KEY)
    assert (code, f"{genuine}: This record checks out" in output) == (1, True)
    assert f"This file differs from {genuine}, first at event 3 (chips)." in output
    assert "The result there is −100, and in this file −5." in output
    code, output = oyako("verify", genuine, forgery, "--key", KEY, "--key", OTHER_KEY)
    assert (code, "checks out" in output, "2  This record conflicts with another" in output) == (
        1,
        False,
        True,
    )


def test_an_invalid_file_exits_1_with_the_event_and_both_values(oyako, saved):
    code, output = oyako("verify", saved(FORGED))
    assert code == 1
    assert "hand.jsonl: This record doesn’t check out\n  Don’t trust this record" in output
    assert "\n  A result or payout isn’t the one" in output
    assert f"At event {FORGED_EVENT}" in output
    assert 'Found: {"type":"paid","seat":0,"chips":7}' in output


def test_what_cannot_be_read_exits_2_unless_something_else_is_invalid(oyako, saved, tmp_path):
    assert oyako("verify", tmp_path) == (2, f"{tmp_path}: Nothing was checked: the folder holds no records\n")
    code, output = oyako("verify", saved(RECORD[:500], "short"), tmp_path / "absent", saved(RECORD))
    assert (code, "cut short" in output, "no such file" in output) == (2, True, True)
    assert oyako("verify", tmp_path / "absent", saved(FORGED))[0] == 1


def test_keys_are_hex_or_files_and_add_up(oyako, saved):
    path = saved(RECORD)
    assert oyako("verify", path, "--key", OTHER_KEY)[0] == 1
    assert oyako("verify", path, "--key", OTHER_KEY, "--key", f" {KEY.upper()}\n")[0] == 0
    assert oyako("verify", path, "--key", saved(key_list(KEY).decode().encode("utf-16"), "keys.json"))[0] == 0
    assert oyako("verify", path, "--key", saved(key_list(), "none.json"))[0] == 2
    assert "neither 64 hex digits nor a file" in oyako("verify", path, "--key", KEY[1:])[1]


def test_a_folder_yields_its_records_whatever_their_names_and_nothing_else(oyako, saved, tmp_path):
    saved(RECORD.decode().encode("utf-16"), "inner/hand.txt")
    for name in ("notes.txt", "._hand.jsonl", "keys.json"):
        saved(key_list(KEY), name)
    code, output = oyako("verify", tmp_path, "--json")
    assert (code, [record["status"] for record in json.loads(output)["records"]]) == (0, ["valid"])


def test_a_big_folder_is_checked_in_order_and_a_gap_is_only_reported(oyako, tmp_path):
    oyako("simulate", "chinchiro", "--hands", checking.PARALLEL_FROM + 1, "--seed", 1, "--out", tmp_path)
    files = sorted(tmp_path.iterdir())
    files.pop(6).unlink()
    code, output = oyako("verify", tmp_path, "--json")
    answer = json.loads(output)
    assert (code, [record["source"] for record in answer["records"]]) == (0, list(map(str, files)))
    assert [(found["kind"], found["reason"]) for found in answer["breaks"]] == [("gap", "hand 7 is missing")]


def test_the_samples_are_valid_together(oyako):
    assert oyako("verify", SAMPLES)[0] == 0


def test_a_fork_exits_1(oyako, saved):
    code, output = oyako("verify", saved(alone(), "a"), saved(alone(entropy="again"), "b"))
    assert (code, "FORK in table 0table" in output) == (1, True)


def test_an_archive_is_checked_record_by_record(oyako, saved):
    files = {"1.jsonl": RECORD, "2.jsonl": FORGED, "__MACOSX/._1.jsonl": b"\0", "big.jsonl": b" " * 2_000_000}
    code, output = oyako("verify", saved(zipped(files), "match.zip"))
    assert (code, output.splitlines()[:4]) == (
        1,
        [
            "3 records:",
            "  1  This record doesn’t check out",
            "  1  Nothing was checked",
            "  1  Not confirmed: no trusted signature",
        ],
    )


def test_an_archive_in_an_archive_is_checked_too_but_not_without_end(oyako, saved):
    nested = zipped({"2.JSONL": FORGED})
    for _ in range(limits.MAX_ARCHIVE_DEPTH - 1):
        nested = zipped({"1.jsonl": RECORD, "more.zip": nested})
    assert oyako("verify", saved(nested))[0] == 1
    code, output = oyako("verify", saved(zipped({"more.zip": nested})))
    assert (code, output.count("\n"), "more than 4 deep" in output) == (2, 1, True)


def test_a_folder_1200_deep_gets_one_line(oyako, tmp_path):
    deepest = tmp_path.joinpath(*"a" * 1200)
    folders = [*reversed(deepest.parents[:1199]), deepest]
    for folder in folders:
        folder.mkdir()
    try:
        for command in ("verify", "replay"):
            code, output = oyako(command, tmp_path)
            assert (code, output.count("\n"), "nests more than 100 deep" in output) == (2, 1, True)
    finally:
        for folder in reversed(folders):  # pytest's own clearing up would recurse too deep.
            folder.rmdir()


def test_a_loop_of_links_or_a_pipe_in_a_folder_holds_nothing_up(oyako, saved, tmp_path):
    saved(RECORD)
    (tmp_path / "again").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.jsonl")
    assert len(json.loads(oyako("verify", tmp_path, "--json")[1])["records"]) == 1
    (tmp_path / "loop.jsonl").symlink_to(tmp_path / "loop.jsonl")
    code, output = oyako("verify", tmp_path)
    assert (code, "loop.jsonl: Nothing was checked: the file can't be read" in output) == (2, True)


def test_a_damaged_or_swollen_archive_is_unreadable(oyako, saved):
    whole = zipped({"1.jsonl": RECORD})
    for place in range(4, len(whole), 7):
        assert oyako("verify", saved(whole[:place] + b"\xff" + whole[place + 1 :]))[0] in (0, 2)
    assert "cut short" in oyako("verify", saved(whole[:-30]))[1]
    swollen = zipped({f"{number}.jsonl": b"" for number in range(limits.MAX_ARCHIVE_FILES + 1)})
    assert "unpacks to more than" in oyako("verify", saved(swollen))[1]


@pytest.mark.parametrize(
    "path",
    [
        *("/r/abc", "/r/abc/", "/r/abc.jsonl", "/r/abc.json", "/r/abc.png", "/r/abc.", "/verify?link=abc"),
        "/r/abc?step=3&seat=1&tgWebAppStartParam=x#tgWebAppData=credential&tgWebAppVersion=8.0",
        "/app?tgWebAppStartParam=rabc#tgWebAppData=credential",
    ],
)
def test_any_form_of_a_link_leads_to_its_record(oyako, site, path):
    code, output = oyako("verify", site.url + path)
    assert code == 0
    assert "This record checks out (Chinchiro · Round 2)\n  This hand followed the rules" in output
    assert f"\n  It was signed by {site.url}," in output
    assert "credential" not in output


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_link_may_come_with_the_words_around_it(oyako, site, command):
    for form in ("刚才那局:{}", "({})", "{}。"):
        assert oyako(command, form.format(f"{site.url}/r/abc")) == oyako(command, f"{site.url}/r/abc")


def test_a_link_may_lack_its_scheme_or_have_a_prefix_but_must_name_a_server():
    assert links.parse("saved/hand.jsonl") is None
    assert (
        links.parse("(https://files.example/a(1).jsonl?k=v)。").address
        == "https://files.example/a(1).jsonl?k=v"
    )
    assert links.parse("<games.example/oyako/r/abc>").server == "https://games.example/oyako"
    with pytest.raises(SetupError, match="doesn't name its server"):
        links.parse("https://t.me/oyako_bot?startapp=rabc")


def test_a_key_that_the_links_server_does_not_list_fails_unless_the_user_gave_it(oyako, site):
    site.files["/keys.json"] = key_list(OTHER_KEY)
    assert oyako("verify", f"{site.url}/r/abc")[0] == 1
    code, output = oyako("verify", f"{site.url}/r/abc", "--key", KEY)
    assert (code, "doesn’t list it" in output) == (0, True)


def test_a_servers_list_never_widens_the_users_keys(oyako, site):
    assert oyako("verify", f"{site.url}/r/abc", "--key", OTHER_KEY)[0] == 1


def test_a_server_without_a_list_vouches_for_nothing(oyako, site):
    del site.files["/keys.json"]
    code, output = oyako("verify", f"{site.url}/r/abc")
    assert (code, "gave no list" in output, "Not confirmed" in output) == (0, True, True)


def test_a_matchs_zip_is_downloaded_and_an_unknown_link_is_explained(oyako, site):
    site.files["/r/abc.zip"] = zipped({"1.jsonl": RECORD, "2.jsonl": FORGED})
    assert (
        "  1  This record doesn’t check out\n  1  This record checks out"
        in oyako("verify", f"{site.url}/r/abc.zip?x=1")[1]
    )
    code, output = oyako("verify", f"{site.url}/r/gone#tgWebAppData=credential")
    assert (code, "no record until it ends" in output, "credential" in output) == (2, True, False)


def test_a_download_is_bounded_in_size_and_time(oyako, site, monkeypatch):
    site.files["/r/big.jsonl"] = iter(lambda: b"\n" * 65_536, None)
    assert "over 1 MB" in oyako("verify", f"{site.url}/r/big")[1]
    monkeypatch.setattr(download, "SECONDS", 0.2)
    site.files["/r/slow.jsonl"] = iter(lambda: site.closing.wait(0.02) or b"\n", True)
    assert "took longer than" in oyako("verify", f"{site.url}/r/slow")[1]


def test_nobodys_text_reaches_the_terminal_as_a_control(oyako, saved):
    strange_field, _ = forged(RECORD, "bet", lambda event: {HOSTILE: HOSTILE})
    for data in (alone(name=HOSTILE, entropy="\u202e"), strange_field, zipped({f"{HOSTILE}.jsonl": RECORD})):
        for command in (["verify"], ["verify", "--json"], ["replay"]):
            _, output = oyako(*command, saved(data, HOSTILE))
            assert all(line.isprintable() and not line.startswith("valid") for line in output.split("\n"))


def test_replay_tells_each_step_by_its_number(oyako, site):
    code, output = oyako("replay", f"{site.url}/r/abc")
    assert code == 0
    assert "   5  小明 sits down\n   6  小明 bets 200\n" in output
    assert "小明 has shigoro" in output
    assert "Not confirmed" not in output


def test_replay_of_a_file_says_that_nothing_vouches_for_it(oyako, saved):
    code, output = oyako("replay", saved(RECORD))
    assert (code, "sits down" in output, "Not confirmed" in output) == (0, True, True)


def test_replay_tells_nothing_of_a_record_that_fails(oyako, saved):
    code, output = oyako("replay", saved(FORGED))
    assert (code, "sits down" in output) == (1, False)
    assert oyako("replay", saved(b""))[0] == 2


def test_a_terminal_without_unicode_gets_escapes_and_input_can_be_piped():
    command = [sys.executable, "-m", "service", "replay", "-"]
    done = subprocess.run(command, input=RECORD, capture_output=True, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, rb"\u5c0f\u660e bets 200" in done.stdout) == (0, True)
    assert b"(Chinchiro - Round 2)" in done.stderr


def test_verifying_a_file_imports_nothing_of_the_server():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "service",
        "verify",
        SAMPLES / "chinchiro-alone.jsonl",
    ]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert "replays" in imported
    assert not imported & {"aiogram", "aiohttp", "redis", "tqdm", "resvg_py", "fontTools"}


def test_a_terminal_sees_progress():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [sys.executable, "-m", "service", "simulate", "chinchiro", "--hands", "1000000"]
    with subprocess.Popen(command, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"/1000000" not in shown:
                shown += os.read(screen, 1024)
        finally:
            process.kill()
    os.close(screen)
    assert b"hands/s" in shown
