"""The statements and transactions with which the gateway reads and writes the store."""
