"""A worker's watch over what it depends on. Each part reports to `service.telemetry.health`."""
