"""How much of a folder or an archive is read. docs/cli.md states these."""

MAX_FOLDER_DEPTH = 100
MAX_ARCHIVE_BYTES = 16_000_000
MAX_ARCHIVE_DEPTH = 4
MAX_ARCHIVE_FILES = 2_000
MAX_UNPACKED_BYTES = 64_000_000
