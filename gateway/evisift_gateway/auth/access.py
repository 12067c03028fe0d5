"""Who may call, and how often."""

import ipaddress
import threading
import time
from collections.abc import Mapping

from evisift.internal.runtime.errors import ExhaustedError, PreconditionError
from evisift.internal.runtime.rpc.calls import bearer_token
from evisift_gateway.auth.keys import DEFAULT_TENANT, Keys

DEFAULT_CALLS_PER_SECOND = 500
# A tenant may save up this many seconds of its rate for a burst.
_BURST_SECONDS = 2


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Access:
    def __init__(self, keys: Keys, host: str, calls_per_second: float | None) -> None:
        self._keys = keys
        self._calls_per_second = calls_per_second
        self._has_keys = keys.exist()
        # For each tenant, the calls it has in hand and when they were counted.
        self._allowances: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()
        if not self._has_keys and not is_loopback(host):
            raise PreconditionError(
                f"Without API keys the gateway listens only on loopback, not on {host}. "
                "Make one with `evisift keys create`, or set EVISIFT_FIRST_KEY."
            )

    def is_keyless(self) -> bool:
        """Looked up until it is false, so that the first key closes a running gateway."""
        self._has_keys = self._has_keys or self._keys.exist()
        return not self._has_keys

    def authenticate(self, headers: Mapping[str, str]) -> str:
        keyless = self.is_keyless()
        tenant = DEFAULT_TENANT if keyless else self._keys.tenant_of(bearer_token(headers))
        rate = self._calls_per_second
        if rate is None:
            rate = 0 if keyless else DEFAULT_CALLS_PER_SECOND
        if rate:
            self._spend(tenant, rate)
        return tenant

    def _spend(self, tenant: str, rate: float) -> None:
        burst = max(1, rate * _BURST_SECONDS)
        with self._lock:
            now = time.monotonic()
            allowance, counted = self._allowances.get(tenant, (burst, now))
            allowance = min(burst, allowance + (now - counted) * rate)
            if allowance < 1:
                raise ExhaustedError(
                    f"This tenant is past its limit of {rate:g} calls a second. Slow down and try again.",
                    reason="RATE_LIMITED",
                )
            self._allowances[tenant] = allowance - 1, now
