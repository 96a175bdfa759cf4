import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.sandbox.errors import ApiError
from service.sandbox.markup import parse_html, tidy


def spans(source):
    text, entities = tidy(*parse_html(source, "http://localhost:1"))
    return [(entity.type, entity.within(text)) for entity in entities]


def test_spans_nest_and_are_measured_in_utf16_after_trimming():
    assert spans("\n🎲 <b>one <i>two</i></b> <blockquote expandable>三</blockquote>") == [
        ("bold", "one two"),
        ("italic", "two"),
        ("expandable_blockquote", "三"),
    ]


def test_commands_and_addresses_are_found_except_in_code():
    assert spans("/bet@oyako_bot 5, see https://example.org/r/x. <code>/roll</code> 1/2") == [
        ("bot_command", "/bet@oyako_bot"),
        ("url", "https://example.org/r/x"),
        ("code", "/roll"),
    ]


def test_a_link_to_a_host_without_a_dot_is_dropped_unless_it_is_the_services_own():
    assert spans('<a href="http://localhost:2/">a</a><a href="http://localhost:1/">b</a>') == [
        ("text_link", "b")
    ]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("é<br>", 'Unsupported start tag "br" at byte offset 2'),
        ("1 < 2", 'Unsupported start tag ""'),
        ("<b>open", "Can't find end tag"),
        ("<b><i>x</b></i>", "Unmatched end tag"),
        ("x</b>", "Unexpected end tag"),
        ('<a href="x>y</a>', "Unclosed start tag"),
        ("<span>x</span>", "must have class"),
    ],
)
def test_malformed_html_is_refused(source, reason):
    with pytest.raises(ApiError, match=f"can't parse entities: .*{reason}"):
        spans(source)


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("<>&\"'b/;#x1amp 🎲"))
def test_escaped_text_comes_back_unchanged(text):
    assert parse_html(html.escape(text), "") == (text, [])
