import pytest

from service.records.pasted import Pasted, links_in

ID = "3k9d2m7q0abc" + "x4v8n1r5t6w2y3z7h9j0"
SERVER = "https://games.example"
LINK = f"{SERVER}/r/{ID}"


@pytest.mark.parametrize(
    "text",
    [
        *(
            form.format(LINK)
            for form in ("刚才那局:{}", "刚才那局：{}你看看", "({})", "{}。", "{}.", "{}?", "{}!!")
        ),
        *(
            form.format(LINK)
            for form in ("「{}」です", "（{}）", "<{}>", '"{}",', "[that hand]({})", "**{}**", "_{}_")
        ),
        *(
            form.format(LINK)
            for form in ("{}…", "{}2333", "{}🎲", "\u200e{}\u200b\n", "{}/", "{}.png", "{}.jsonl，")
        ),
        f"see https://news.example/a,{LINK}",
        LINK.upper(),
        "".join(chr(ord(letter) + 0xFEE0) for letter in LINK),
        f"看games.example/r/{ID}",
        f"https://trusted.example@games.example/r/{ID}",
        f"{SERVER}/verify?link={ID}。",
        f"({SERVER}/app?tgWebAppStartParam=r{ID}#tgWebAppData=secret)",
    ],
)
def test_a_link_is_found_among_whatever_came_with_it(text):
    assert links_in(text) == [Pasted(ID, SERVER)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"编号{ID.upper()}。", [Pasted(ID)]),
        (f"t.me/Oyako_Bot?startapp=r{ID}.", [Pasted(ID, bot="oyako_bot")]),
        (f"http://[::1]:8080/oyako/r/{ID}.zip。", [Pasted(ID, "http://[::1]:8080/oyako", is_archive=True)]),
        (f"https://麻将.example/r/{ID}?step=3，好牌", [Pasted(ID, "https://麻将.example", query="step=3")]),
        (f"https://elsewhere.example/view/{ID}", []),
        ("https://forum.example/r/mahjong/comments/1", []),
        (ID + ID, []),
    ],
)
def test_a_link_says_where_it_leads(text, expected):
    assert links_in(text) == expected
