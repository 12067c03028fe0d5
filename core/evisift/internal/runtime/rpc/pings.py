"""The channel options by which a caller tells a frozen server from a slow one. They need only the bare install."""


def ping_options(silence_seconds: int, patience_seconds: int) -> list[tuple[str, int]]:
    """Ping after that much silence, and leave a server that has not answered within the patience."""
    return [
        ("grpc.keepalive_time_ms", 1000 * silence_seconds),
        ("grpc.keepalive_timeout_ms", 1000 * patience_seconds),
        ("grpc.http2.ping_timeout_ms", 1000 * patience_seconds),
        ("grpc.http2.max_pings_without_data", 0),
        # gRPC sizes its window by pinging while data comes in. The answer queues behind that data, and only the answer
        # stops the ping's timer, so a slow download would pass for a frozen server. A fixed window needs no pings.
        ("grpc.http2.bdp_probe", 0),
        ("grpc.http2.lookahead_bytes", 4 * 2**20),
    ]
