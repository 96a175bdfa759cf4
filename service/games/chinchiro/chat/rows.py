"""What a round's message says of its dice and its players."""

from engine.chinchiro.view import PlaceView, View
from replays.texts import signed
from service.games.chinchiro.faces import faces
from service.texts import Html, Texts, lines

_UNBROKEN_HYPHEN = "\u2011"


def headline(view: View, names: list[str], texts: Texts) -> Html:
    """Who won what. It comes first, as a notification and the list of chats show only a message's start."""
    winners = [(seat, place) for seat, place in _best_first(view) if (place.paid or 0) > 0]
    takings = -sum(place.paid or 0 for place in view.seats)
    if len(winners) > 1:
        gains = (texts("bot.round.gain", name=names[seat], chips=place.paid) for seat, place in winners)
        return texts.html("bot.round.winners", gains=texts("bot.comma").join(gains))
    if winners:
        seat, place = winners[0]
        return texts.html("bot.round.winner", name=names[seat], chips=place.paid)
    if takings and view.bank:
        return texts.html("bot.round.winner", name=names[view.bank.seat], chips=takings)
    return texts.html("bot.round.house_wins", chips=takings) if takings else texts.html("bot.round.tie")


def dealer(view: View, names: list[str], texts: Texts) -> Html:
    bank, name = view.bank, _dealer_name(view, names, texts)
    outcome = "wins" if any((place.paid or 0) < 0 for place in view.seats) else "loses"
    return lines(
        _row("🏦" if bank else "🏮", f"{name} {signed(bank.net)}" if bank else name, view.dealer, texts),
        texts(f"chinchiro.at_once.{outcome}", name=name) if view.at_once else None,
        texts("chinchiro.bank.moves_on") if bank and bank.moves_on else None,
    )


def players(view: View, names: list[str], texts: Texts) -> list[Html]:
    """In the order of their turns, and at the end by what they won."""
    ordered = _best_first(view) if view.phase == "over" else _betting(view)
    return [_player(names[seat], place, texts) for seat, place in ordered]


def every_throw(view: View, names: list[str], texts: Texts) -> Html:
    """In figures, with the bets."""

    def thrown(who: str, place: PlaceView) -> Html:
        throws = (
            texts("chinchiro.spill") if throw.spilled else _UNBROKEN_HYPHEN.join(map(str, throw.dice))
            for throw in place.throws
        )
        return lines(who, " › ".join(throws) or None, separator=" · ")

    return lines(
        texts.html("bot.round.every_throw"),
        thrown(_dealer_name(view, names, texts), view.dealer),
        *(
            thrown(texts("bot.round.had_bet", name=names[seat], chips=place.bet), place)
            for seat, place in _betting(view)
        ),
    )


def _betting(view: View) -> list[tuple[int, PlaceView]]:
    return [(seat, place) for seat, place in enumerate(view.seats) if place.bet]


def _best_first(view: View) -> list[tuple[int, PlaceView]]:
    return sorted(_betting(view), key=lambda entry: -(entry[1].paid or 0))


def _dealer_name(view: View, names: list[str], texts: Texts) -> str:
    return names[view.bank.seat] if view.bank else texts("seat.dealer")


def _player(name: str, place: PlaceView, texts: Texts) -> Html:
    if place.paid is None:
        return texts.html("bot.round.bet", mark="🎲" if place.rolled else "⚪", name=name, chips=place.bet)
    mark = "🟢" if place.paid > 0 else "🔴" if place.paid < 0 else "🤝"
    return _row(mark, f"{name} {signed(place.paid)}", place, texts)


def _row(mark: str, who: str, place: PlaceView, texts: Texts) -> Html:
    """The dice come before the name, so that they line up from row to row."""
    bold, times = texts.html("bot.bold", text=who), f"(×{place.times})" if (place.times or 0) > 1 else None
    if not place.throws:
        return lines(mark, bold, times, separator=" ")
    last = place.throws[-1]
    hand = texts("chinchiro.spill" if last.spilled else f"chinchiro.hand.{place.hand}")
    return lines(mark, faces(last.dice, spilled=last.spilled), bold, times, "·", hand, separator=" ")
