"""`python -m service` is the `oyako` command."""

from service.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
