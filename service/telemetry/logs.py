"""The service's log, as text or as one JSON object a line. No token, password or link ever reaches it."""

import json
import logging
import re
from datetime import UTC, datetime

_SECRETS = re.compile(
    r"(?<=bot)\d+:[\w-]+|\b\d{5,}:[\w-]{20,}|(?<=://)[^/@\s]+(?=@)|(?<=/r/)\w+|(?<=[?&])\w+=\S+"
)


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = self.entry(record)
        message = "".join(c if c.isprintable() else repr(c)[1:-1] for c in entry["message"])
        line = f"{entry['time']} {entry['level'].upper()} {message}"
        return f"{line}\n{entry['error']}" if "error" in entry else line

    def entry(self, record: logging.LogRecord) -> dict[str, str]:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _SECRETS.sub("…", record.getMessage()),
        }
        if record.exc_info:
            entry["error"] = _SECRETS.sub("…", self.formatException(record.exc_info))
        return entry


class _Json(_Text):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.entry(record), ensure_ascii=False)


FORMATS: dict[str, type[logging.Formatter]] = {"text": _Text, "json": _Json}


def start_logging(form: str = "text") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(FORMATS[form]())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("service").setLevel(logging.INFO)
    # Its client logs a traceback for each failed connection during a failover, which we report in one line.
    logging.getLogger("redis").setLevel(logging.CRITICAL)
