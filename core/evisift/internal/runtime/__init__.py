"""What every process needs and no review does: errors, limits, deadlines, settings, telemetry and RPC plumbing."""
