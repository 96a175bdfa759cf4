"""Loaded first in each test process and fork server: garbage collection is a quarter of aiogram's import."""

import gc

gc.set_threshold(50_000)
