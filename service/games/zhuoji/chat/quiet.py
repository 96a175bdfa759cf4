"""A quiet room's summaries."""

from msgspec.structs import replace

from service.games.zhuoji import folding
from service.games.zhuoji.chat.match import MahjongScene
from service.records.hand_info import read_once
from service.store.transaction import Transaction
from service.telegram.drawing.message import Drawing, paragraphs
from service.telegram.drawing.summary import Result, aside, row


def fold(scene: MahjongScene, drawing: Drawing, transaction: Transaction) -> Drawing:
    """A finished hand's message lists those before it, whose own messages go."""
    earlier = folding.before(scene.table, scene.post.hand) if scene.post.hand else []
    if not earlier:
        return drawing
    rows = []
    for folded in earlier:
        if hand_info := read_once(transaction, folded.hand):
            net = [
                (scene.plain_name(seat, occupant.name, is_computer=not occupant.person), chips)
                for seat, (occupant, chips) in enumerate(zip(hand_info.seats, folded.net, strict=True))
            ]
            rows.append(row(scene, Result(hand_info.ordinal or folded.number, hand_info.link(), net)))
    replaced = replace(scene.post, hand=earlier[-1].hand)
    below, card = aside(scene, rows), drawing.card
    card = card._replace(brief=paragraphs(card.brief, below)) if card else None
    return drawing._replace(html=paragraphs(drawing.html, below), card=card, replaces=replaced)
