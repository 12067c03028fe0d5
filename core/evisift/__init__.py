"""The client of the evisift screening service."""
