"""What inline mode offers besides hands: an invitation to a table, and the bot itself."""

from service.botapi.article import Article, Listing
from service.botapi.keyboard import Button
from service.records.links import Links
from service.records.sharing import play_button
from service.tables.table import Table
from service.texts import Texts


def invitation(links: Links, texts: Texts, table: Table, room: str) -> Article:
    game = texts(f"game.{table.game}")
    listing = Listing(texts("inline.invite", game=game), room)
    button = Button(texts("inline.join"), url=links.invitation(table.id, table.invitation))
    return Article(f"table:{table.id}", listing, texts.html("bot.invitation", game=game), button)


def introduction(links: Links, texts: Texts, description: str) -> Article:
    listing = Listing(texts("inline.introduce"), description)
    return Article("introduction", listing, texts.html("bot.shared.about"), play_button(links, texts))
