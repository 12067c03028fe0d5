"""What each RPC does. A handler takes the tenant and the request, and knows no transport."""
