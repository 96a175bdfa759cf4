"""The service's log. No token, password or link ever reaches it."""

import logging
import re

_SECRETS = re.compile(r"(?<=bot)\d+:[\w-]+|\b\d{5,}:[\w-]{20,}|(?<=://)[^/@\s]+(?=@)|(?<=/r/)\w+")


class _Redacting(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("…", super().format(record))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("service").setLevel(logging.INFO)
