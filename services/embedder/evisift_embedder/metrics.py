"""What the embedder reports to Prometheus."""

from prometheus_client import Counter, Gauge

BACKLOG = Gauge("evisift_embedder_backlog_texts", "Texts that wait for an encoder, or are in one.")
COMPUTED = Counter("evisift_embedder_vectors_computed", "Vectors that an encoder computed.")
CACHE_HITS = Counter("evisift_embedder_cache_hits", "Vectors served from the cache.")
DAMAGED = Counter("evisift_embedder_vectors_damaged", "Cached vectors that failed their checksum and were forgotten.")
BUSY_SECONDS = Counter("evisift_embedder_busy_seconds", "Time that the workers spent computing vectors.")
FAILING = Gauge("evisift_embedder_encoder_failing", "1 if the encoder's last attempt to load failed.", ["encoder"])
