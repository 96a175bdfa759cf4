"""Everything that talks to Telegram. One worker at a time has this duty, so one budget covers them all."""

from functools import partial

from service.league.events import end_due_events
from service.privacy import erasure
from service.services import Services
from service.tasks import Tasks, forever
from service.telegram import menus, receiving
from service.telegram.game_chat import Chats
from service.telegram.handlers import commands_of
from service.telegram.inbox import Inbox
from service.telegram.outbox import Outbox
from service.telegram.router import Router
from service.telemetry import metrics

_SWEEP_SECONDS = 1


async def run(services: Services, chats: Chats, *, webhook: bool) -> None:
    async with Tasks() as tasks:
        metrics.ON_DUTY.set(1)
        services.health.is_on_duty = True
        try:
            if "data" not in services.health.troubles:  # Or else there is only turning people away.
                _start_work(services, chats, tasks)
            await (
                receiving.keep_webhook(services) if webhook else receiving.poll(services, commands_of(chats))
            )
        finally:
            metrics.ON_DUTY.set(0)
            services.health.is_on_duty = False


def _start_work(services: Services, chats: Chats, tasks: Tasks) -> None:
    outbox = Outbox(services, chats)
    tasks.spawn(outbox.run())
    tasks.spawn(Inbox(services.store.redis, Router(services, chats, tasks, outbox.wake).handle).run())
    tasks.spawn(menus.publish(services, chats))
    tasks.spawn(forever(partial(end_due_events, services.store), pause=_SWEEP_SECONDS))
    tasks.spawn(forever(partial(erasure.sweep, services), pause=_SWEEP_SECONDS))
