"""The public log's formats and proofs, with no storage or network. docs/public-log.md specifies them."""
