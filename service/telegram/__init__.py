"""The Telegram bot: updates come in through the inbox, and messages go out through the outbox."""
