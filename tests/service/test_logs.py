"""What must never reach the log."""

import json
import logging
import sys

import pytest

from service.telemetry.logs import FORMATS

SECRETS = {
    "https://api.example/bot123:short/getMe": "https://api.example/bot…/getMe",
    "token 7000000001:AAH-sdkfjhsdkfjh_sdkfjhsdkfjh here": "token … here",
    "redis://user:hunter2@db:6379/0": "redis://…@db:6379/0",
    "GET /r/0123456789abcdefghjkmnpqrstvwxyz.png": "GET /r/….png",
    "GET /verify?link=0123456789abcdefghjk": "GET /verify?…",
}


def logged(form, text):
    try:
        raise ValueError(text)
    except ValueError:
        record = logging.LogRecord("service", logging.ERROR, "", 0, "failed: %s", (text,), sys.exc_info())
    return FORMATS[form]().format(record)


@pytest.mark.parametrize(("text", "cut"), SECRETS.items())
def test_tokens_passwords_and_links_are_cut_from_messages_and_tracebacks(text, cut):
    entry, lines = json.loads(logged("json", text)), logged("text", text).splitlines()
    assert (entry["level"], entry["message"]) == ("error", f"failed: {cut}")
    assert lines[0].endswith(f" ERROR failed: {cut}")
    assert entry["error"].splitlines()[-1] == lines[-1] == f"ValueError: {cut}"


def test_a_message_cannot_begin_a_line_of_its_own():
    assert logged("text", "one\ntwo\x1b[2J").splitlines()[0].endswith(r"failed: one\ntwo\x1b[2J")
