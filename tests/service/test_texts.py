"""Every text that the code asks for exists in every language, with the same values in it."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import get_args

import pytest
import regex

import webapp
from engine.zhuoji.rules import Bonus, HandName, Reason, WinKind
from replays.texts import catalog
from service.tables.table import ClosedReason
from service.texts import LANGUAGES, Texts

ROOT = webapp.ROOT.parent
ENGLISH = catalog("en")
AREAS = "|".join({key.partition(".")[0] for key in ENGLISH})


def sources(suffix):
    folders = ("engine", "replays", "service", "webapp")
    files = [
        file for folder in folders for file in Path(ROOT, folder).rglob(suffix) if "sandbox" not in file.parts
    ]
    return "\n".join(file.read_text("utf-8") for file in files)


def values(text):
    return set(re.findall(r"\{(\w+)\}", text))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_language_has_every_text_with_the_same_values_and_tags(language):
    theirs = {key: text for key, text in catalog(language).items() if not key.endswith(".one")}
    assert theirs.keys() == {key for key in ENGLISH if not key.endswith(".one")}
    for key, text in theirs.items():
        assert values(text) == values(ENGLISH[key]), key
        assert sorted(re.findall(r"</?\w+", text)) == sorted(re.findall(r"</?\w+", ENGLISH[key])), key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_is_defined_twice(language):
    files = (webapp.ROOT / "texts" / language).glob("*.json")
    counts = Counter(key for file in files for key in json.loads(file.read_bytes()))
    assert [key for key, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_emoji_in_the_bots_texts_is_drawn_in_colour(language):
    """Some, such as U+23F8, are thin black glyphs unless U+FE0F follows them."""
    bare = regex.compile(r"[\p{Extended_Pictographic}--\p{Emoji_Presentation}](?!\ufe0f)", regex.V1)
    assert [
        key for key, text in catalog(language).items() if key.startswith("bot.") and bare.search(text)
    ] == []


def test_every_text_that_the_code_names_exists():
    python, scripts = sources("*.py"), sources("*.js")
    wanted = {
        *(f"refusal.{reason}" for reason in re.findall(r'Refusal\(\s*"(\w+)"', python)),
        *(f"done.{reason}" for reason in re.findall(r'\bdone\(\s*"(\w+)"', python) if reason != "opened"),
        *(f"bot.button.{key}" for key in re.findall(r'\.action\(\s*"(\w+)"', python)),
        *(f"{side}.closed.{reason}" for side in ("bot", "web") for reason in get_args(ClosedReason)),
        *re.findall(r'"(bot\.[\w.]+)"', python),
        *re.findall(rf'(?:texts|html|\bt)\(\s*"((?:{AREAS})\.[\w.]+)"', python + scripts),
    }
    assert len(wanted) > 300
    prefixes = {key.rpartition(".")[0] + "." for key in ENGLISH}
    assert wanted - ENGLISH.keys() - prefixes == set()


def test_a_settlement_can_explain_every_payment():
    kinds = {
        "settlement.hand": HandName,
        "settlement.bonus": Bonus,
        "settlement.win": WinKind,
        "zhuoji.why": Reason,
    }
    wanted = {f"{prefix}.{name}" for prefix, kind in kinds.items() for name in get_args(kind)}
    assert wanted - ENGLISH.keys() == set()


def test_values_are_escaped_in_html_and_left_alone_in_plain_text():
    texts = Texts("en")
    assert texts.html("bot.code", text='<b>&"{x}') == "<code>&lt;b&gt;&amp;&quot;{x}</code>"
    assert "<b>&" in texts("done.entropy", text="<b>&")
