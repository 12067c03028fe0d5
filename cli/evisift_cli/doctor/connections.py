"""Whether PostgreSQL has room for the services' connections."""

from typing import NamedTuple

from sqlalchemy import Connection, text

from evisift_cli.doctor.check import Check, verdict

# Each limit, less what other programs hold of it. Any role can see these columns of pg_stat_activity.
_TIGHTEST_LIMIT = text(
    """
    WITH others AS (
        SELECT datid, usesysid FROM pg_stat_activity WHERE datid IS NOT NULL AND usesysid IS NOT NULL
        AND (datname, application_name) <> (current_database(), current_setting('application_name'))
    )
    SELECT 'max_connections' AS name, current_setting('max_connections')::int
        - current_setting('superuser_reserved_connections')::int
        - coalesce(current_setting('reserved_connections', true)::int, 0) - (SELECT count(*) FROM others) AS room
    UNION ALL
    SELECT 'the role''s CONNECTION LIMIT', rolconnlimit - (SELECT count(*) FROM others WHERE usesysid = pg_roles.oid)
    FROM pg_roles WHERE rolname = session_user AND rolconnlimit >= 0 AND NOT rolsuper
    UNION ALL
    SELECT 'the database''s CONNECTION LIMIT',
        datconnlimit - (SELECT count(*) FROM others WHERE datid = pg_database.oid)
    FROM pg_database WHERE datname = current_database() AND datconnlimit >= 0
        AND current_setting('is_superuser') = 'off'
    ORDER BY room LIMIT 1
    """
)


class Demand(NamedTuple):
    replicas: int
    # The connections of one gateway, and of one ranker and one learner together.
    gateway: int
    others: int

    @property
    def connections(self) -> int:
        # A rollout starts a new gateway while an old one still drains.
        spare_gateways = 1 if self.replicas > 1 else 0
        return (self.replicas + spare_gateways) * self.gateway + self.replicas * self.others

    def __str__(self) -> str:
        who = f"{self.replicas} replicas of each service need" if self.replicas > 1 else "One of each service needs"
        return f"{who} up to {self.connections} connections{' in a rollout' if self.replicas > 1 else ''}"


def check_room(connection: Connection, demand: Demand) -> Check:
    limit = connection.execute(_TIGHTEST_LIMIT).one()
    found = f"{demand}, and {limit.name} leaves {max(limit.room, 0)}."
    advice = "Raise that limit, or lower EVISIFT_DATABASE_CONNECTIONS."
    return verdict("connections", f"{found} {advice}" if limit.room < demand.connections else "", found)
