"""Monitors what a worker depends on. Each part reports to `service.telemetry.health`."""
