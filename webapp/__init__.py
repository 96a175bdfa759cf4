"""The static files of the Mini App and the replay viewer, and the texts that they share with the bot."""

from pathlib import Path

ROOT = Path(__file__).parent
