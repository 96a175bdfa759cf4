"""Quiet mode: a finished hand's message lists the hands before it, whose own messages then go."""

from msgspec.structs import replace
from redis.asyncio import Redis

from service.bot.drawing.parts import Drawing, Scene, paragraphs, signed
from service.store.transaction import unpack
from service.tables import folding
from service.tables.dossier import Dossier, dossier_address
from service.tables.table import Folded
from service.texts import Html, lines

_NAME_CHARACTERS = 12


async def fold(scene: Scene, drawing: Drawing, redis: Redis) -> Drawing:
    earlier = folding.before(scene.table, scene.post.hand) if scene.post.hand else []
    if not earlier:
        return drawing
    rows = []
    for folded in reversed(earlier):
        # Past the transaction, which would keep every one of these records in memory.
        if data := await dossier_address(folded.hand).fetch(redis):
            rows.append(_row(scene, folded, unpack(data, Dossier)))
    summary = scene.texts.html("bot.aside", text=lines(scene.texts.html("bot.summary"), *rows))
    replaced = replace(scene.post, hand=earlier[-1].hand)
    return drawing._replace(html=paragraphs(drawing.html, summary), replaces=replaced)


def _row(scene: Scene, folded: Folded, dossier: Dossier) -> Html:
    """The hand's link, with its best and its worst result."""
    texts, net, label = scene.texts, folded.net, f"▶ {folded.number}"
    ranked = sorted((seat for seat, chips in enumerate(net) if chips), key=lambda seat: -net[seat])
    results = []
    for seat in dict.fromkeys(ranked[:1] + ranked[-1:]):
        occupant = dossier.seats[seat]
        name = scene.name(seat, occupant.name, None if occupant.person else "computer")
        name = name if len(name) <= _NAME_CHARACTERS else f"{name[: _NAME_CHARACTERS - 1]}…"
        results.append(f"{name} {signed(net[seat])}")
    url = scene.links.replay(dossier.link())
    link = (
        texts.html("bot.link", url=url, label=label)
        if url
        else texts.html("bot.link.typed", label=label, link=dossier.link())
    )
    return lines(link, " · ".join(results) or signed(0), separator="  ")
