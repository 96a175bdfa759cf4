"""The container's health check: exits with 0 if the worker on this machine is ready."""

import os
import sys
from http.client import HTTPConnection, HTTPException


def is_ready(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=4)
    try:
        connection.request("GET", "/readyz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()


if __name__ == "__main__":
    sys.exit(not is_ready(int(os.environ.get("OYAKO_PORT") or 8080)))
