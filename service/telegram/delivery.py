"""What each kind of job comes to, once its chat has room for it."""

import io
import zipfile
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from service import league
from service.records import archive
from service.rooms import people
from service.rooms.room import load_room
from service.services import Services
from service.store import job_queue
from service.store.job_queue import Job, Panel, Pending, Post, Redraw, Say, Tell
from service.tables.croupier import Croupier
from service.telegram import dice_feed, panels
from service.telegram.drawing import draw, scene_of
from service.telegram.drawing.parts import Drawing
from service.telegram.sender import Sender, Shown
from service.texts import Texts


class Delivery:
    def __init__(self, services: Services) -> None:
        self._services, self._parlour, self._table_store = services, services.parlour, services.table_store

    async def destination(self, job: Redraw | Say | Tell) -> int | None:
        """The chat's id, or None if the bot can't write there."""
        if isinstance(job, Say):
            return job.chat
        if reader := job.post.person if isinstance(job, Redraw) else job.person:
            person = await people.find(self._parlour.redis, reader)
            return person.user if person and person.reachable else None
        return (await self._parlour.store.read(job.room, load_room, fresh=False)).chat

    async def run(self, jobs: Sequence[Job], sender: Sender) -> bool:
        """Sends or edits one message. Returns whether that has done the jobs."""
        redraws = [job for job in jobs if isinstance(job, Redraw)]
        anew = any(job.anew for job in redraws)
        match jobs[0]:
            case Redraw(room, Panel() as panel):
                texts = await self._texts(room, panel.person)
                drawing = await self._parlour.store.read(
                    room,
                    lambda transaction: panels.draw(
                        transaction, panel, redraws[-1].page, texts, self._services.links
                    ),
                )
                await sender.show(panel, drawing, panel.topic, anew=anew)
            case Redraw(room, Post() as post):
                return await self._redraw(post, await self._texts(room, post.person), sender, anew)
            case Say() as say:
                together = "\n\n".join(job.html for job in jobs if isinstance(job, Say))
                await sender.say(
                    replace(say, html=together, reply_to=say.reply_to if len(jobs) == 1 else None)
                )
            case Tell(record=None) as tell if await league.is_outdated(self._parlour, tell):
                pass
            case Tell(record=None) as tell:
                texts = await self._texts(tell.room, tell.person)
                await sender.say(Say(tell.name, 0, texts.html(tell.text, **tell.details), tell.topic))
            case Tell():
                await self._send_records([job for job in jobs if isinstance(job, Tell)], sender)
        return True

    async def give_up(self, jobs: Sequence[Pending]) -> None:
        """Strikes the jobs off. No clock goes on waiting for a prompt that will never come."""
        job = jobs[0].job
        if isinstance(job, Redraw) and isinstance(post := job.post, Post):

            def clocks(croupier: Croupier) -> dict[int, int]:
                return _waiting_clocks(croupier, post)

            if waiting := await self._table_store.read(post.table, clocks):
                await self._table_store.delivered(post.table, waiting)
        await job_queue.finish(self._parlour.redis, jobs)

    async def _redraw(self, post: Post, texts: Texts, sender: Sender, anew: bool) -> bool:
        if post.hand and post.seat is None:
            post = await self._table_store.read(post.table, partial(dice_feed.taken_over, post), fresh=False)

        def start(croupier: Croupier) -> tuple[int, Post] | None:
            return None if croupier.table.match or post.hand else dice_feed.beginning(post, croupier)

        begun = await self._table_store.read(post.table, start, fresh=False)
        shown = await dice_feed.resume(post, *begun, sender) if begun else None

        def look(croupier: Croupier) -> tuple[Drawing, int | None, dict[int, int], bool]:
            table, links = croupier.table, self._services.links
            if table.match or post.hand:
                drawing, is_behind = draw(croupier, post, texts, links), False
            else:
                scene = scene_of(croupier, post, texts, links)
                assert shown
                drawing = dice_feed.draw(croupier, scene, shown, is_busy=sender.budget.is_busy)
                is_behind = drawing.rounds[1] < table.number
            return drawing, croupier.topic_for(post.person), _waiting_clocks(croupier, post), is_behind

        drawing, topic, waiting, is_behind = await self._table_store.read(post.table, look)
        await sender.show(post, drawing, topic, anew=anew and not is_behind)
        if is_behind:
            following = drawing.rounds[1] + 1
            await sender.note(post, Shown(0, 0, b"", following, following))
        elif waiting:
            await self._table_store.delivered(post.table, waiting)
        return not is_behind

    async def _send_records(self, tells: list[Tell], sender: Sender) -> None:
        """Those that have piled up go as one archive."""
        first, redis = tells[0], self._parlour.redis
        texts = await self._texts(first.room, first.person)
        found = [each for tell in tells if (each := await archive.find(redis, tell.record or ""))]
        files = {f"oyako-{each.hand_info.id}.jsonl": each.record for each in found}
        if len(files) == 1:
            await sender.send_file(*files.popitem(), texts.html(first.text, **first.details), first.topic)
        elif files:
            with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
                for name, record in files.items():
                    packed.writestr(name, record)
            caption = texts.html("bot.record_files", count=len(files))
            await sender.send_file(
                f"oyako-{found[0].hand_info.id}.zip", content.getvalue(), caption, first.topic
            )

    async def _texts(self, room: str, reader: str | None) -> Texts:
        if reader and (person := await people.find(self._parlour.redis, reader)):
            return Texts(person.language)
        return Texts((await self._parlour.store.read(room, load_room)).settings.language)


def _waiting_clocks(croupier: Croupier, post: Post) -> dict[int, int]:
    """The clocks that wait for this post, with the moments they were set."""
    table = croupier.table
    if post.hand != table.hand and (table.match or post.hand):
        return {}
    shows_table = post.seat is None or croupier.room.owner is not None
    return {
        seat: clock.set_at
        for seat, clock in table.clocks.items()
        if not clock.running and (seat == post.seat or (seat < 0 and shows_table))
    }
