"""One download, bounded in size and time."""

import threading
from concurrent.futures import Future

from service.errors import SetupError

SECONDS = 20.0


def download(address: str, most_bytes: int) -> bytes:
    """Stops one byte past `most_bytes`, so that the caller can tell a body that is too large."""
    # A socket's timeout starts afresh with every byte, so it takes a second thread to bound the total.
    body: Future[bytes] = Future()
    threading.Thread(target=_fetch, args=(address, most_bytes, body), daemon=True).start()
    try:
        return body.result(SECONDS)
    except TimeoutError:
        raise SetupError(f"the download took longer than {SECONDS:g} s") from None


def _fetch(address: str, most_bytes: int, body: Future[bytes]) -> None:
    # Slow to import, and checking a file needs none of it.
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError
    from urllib.request import Request, urlopen

    try:
        with urlopen(Request(address, headers={"User-Agent": "oyako"}), timeout=2 * SECONDS) as response:
            body.set_result(response.read(most_bytes + 1))
    except HTTPError as error:
        error.close()
        hint = "; check the link, and note that a hand has no record until it ends" * (error.code == 404)
        body.set_exception(SetupError(f"the server answered {error.code}{hint}"))
    except (OSError, HTTPException, ValueError) as error:
        cause = error.reason if isinstance(error, URLError) else error
        body.set_exception(SetupError(f"the download failed ({str(cause)[:200]})"))
