"""What each internal service offers, whether it runs in this process or another."""
