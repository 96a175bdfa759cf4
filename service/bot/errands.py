"""What each kind of job comes to, once its chat has room for it."""

from collections.abc import Sequence

from msgspec.structs import replace

from service import archive, outbox
from service.bot import panels
from service.bot.drawing import draw
from service.bot.drawing.parts import Drawing
from service.bot.sender import Sender
from service.outbox import Job, Panel, Pending, Post, Redraw, Say, Tell
from service.rooms import people
from service.rooms.room import load_room
from service.services import Services
from service.tables.croupier import Croupier
from service.tables.table import TABLE_CLOCK
from service.texts import Html, Texts


class Errands:
    def __init__(self, services: Services) -> None:
        self._services, self._parlour, self._desk = services, services.parlour, services.desk

    async def destination(self, job: Redraw | Say | Tell) -> int | None:
        """The chat's id, or None if the bot can't write there."""
        if isinstance(job, Say):
            return job.chat
        if reader := job.post.person if isinstance(job, Redraw) else job.person:
            person = await people.find(self._parlour.redis, reader)
            return person.user if person and person.reachable else None
        return (await self._parlour.store.read(job.room, load_room, fresh=False)).chat

    async def run(self, jobs: Sequence[Job], sender: Sender) -> None:
        redraws = [job for job in jobs if isinstance(job, Redraw)]
        anew = any(job.anew for job in redraws)
        match jobs[0]:
            case Redraw(room, Panel() as panel):
                texts = await self._texts(room, panel.person)
                drawing = await self._parlour.store.read(
                    room, lambda transaction: panels.draw(transaction, panel, redraws[-1].page, texts)
                )
                await sender.show(panel, drawing, panel.topic, anew=anew)
            case Redraw(room, Post() as post):
                await self._redraw(post, await self._texts(room, post.person), sender, anew)
            case Say() as say:
                together = "\n\n".join(job.html for job in jobs if isinstance(job, Say))
                await sender.say(
                    replace(say, html=together, reply_to=say.reply_to if len(jobs) == 1 else None)
                )
            case Tell() as tell:
                await self._tell(tell, await self._texts(tell.room, tell.person), sender)

    async def give_up(self, jobs: Sequence[Pending]) -> None:
        """Strikes the jobs off. No clock goes on waiting for a prompt that will never come."""
        job = jobs[0].job
        if isinstance(job, Redraw) and isinstance(post := job.post, Post):

            async def clocks(croupier: Croupier) -> dict[int, int]:
                return _waiting_clocks(croupier, post)

            if waiting := await self._desk.read(post.table, clocks):
                await self._desk.delivered(post.table, waiting)
        await outbox.finish(self._parlour.redis, jobs)

    async def _redraw(self, post: Post, texts: Texts, sender: Sender, anew: bool) -> None:
        async def look(croupier: Croupier) -> tuple[Drawing, int | None, dict[int, int]]:
            drawing = await draw(croupier, post, texts, self._services.links)
            return drawing, croupier.table.topic, _waiting_clocks(croupier, post)

        drawing, topic, waiting = await self._desk.read(post.table, look)
        await sender.show(post, drawing, None if post.person else topic, anew=anew)
        if waiting:
            await self._desk.delivered(post.table, waiting)

    async def _tell(self, tell: Tell, texts: Texts, sender: Sender) -> None:
        html: Html = texts.html(tell.text, **tell.details)
        found = await archive.find(self._parlour.redis, tell.record) if tell.record else None
        file = (f"oyako-{found.dossier.id}.jsonl", found.record) if found else None
        await sender.say(Say(tell.name, 0, html, tell.topic), file)

    async def _texts(self, room: str, reader: str | None) -> Texts:
        if reader and (person := await people.find(self._parlour.redis, reader)):
            return Texts(person.language)
        return Texts((await self._parlour.store.read(room, load_room)).settings.language)


def _waiting_clocks(croupier: Croupier, post: Post) -> dict[int, int]:
    """The clocks that wait for this post, with the moments they were set."""
    if post.hand != croupier.table.hand:
        return {}
    shows_table = post.seat is None or croupier.room.owner is not None
    return {
        seat: clock.set_at
        for seat, clock in croupier.table.clocks.items()
        if not clock.running and (seat == post.seat or (seat == TABLE_CLOCK and shows_table))
    }
