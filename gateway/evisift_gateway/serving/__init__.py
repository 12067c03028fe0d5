"""Rankings and lists as the gateway holds and shows them."""
