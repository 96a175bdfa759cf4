"""A table as chat messages. Each is drawn afresh from the latest state, whenever the chat has room for it."""

from service.records.hand_info import load_hand
from service.records.links import Links
from service.store.job_queue import Post
from service.tables.croupier import Croupier
from service.tables.views import hand_view, table_view
from service.telegram.drawing import chinchiro, match, seat, summary
from service.telegram.drawing.parts import Drawing, Scene
from service.texts import Texts


def scene_of(croupier: Croupier, post: Post, texts: Texts, links: Links) -> Scene:
    view = table_view(croupier, post.person, links.invitation(croupier.table))
    return Scene(croupier.room, croupier.table, view, post, texts, links)


def draw(croupier: Croupier, post: Post, texts: Texts, links: Links) -> Drawing:
    """One hand, or a match as a whole."""
    scene = scene_of(croupier, post, texts, links)
    if post.hand is None:
        return match.draw_table(scene)
    viewer = None if post.seat is None else post.person
    hand = hand_view(*load_hand(croupier.transaction, post.hand), viewer)
    if croupier.table.match is None:
        return chinchiro.draw(scene, hand)
    drawing = match.draw_hand(scene, hand) if post.seat is None else seat.draw(scene, hand)
    return summary.fold(scene, drawing, croupier.transaction)
