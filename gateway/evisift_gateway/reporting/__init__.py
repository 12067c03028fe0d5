"""What a review reports, worked out from one snapshot of its session."""
