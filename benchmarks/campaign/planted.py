"""Runs `evisift` with bugs planted in its gateway, to show that the checker finds them.

python planted.py BUG,BUG service gateway
"""

import sys


def forget_request_ids():
    from evisift_gateway.store.transactions import Receipt

    Receipt.keep = lambda *arguments: None


def acknowledge_before_the_flush():
    from evisift.internal.store.database import Database

    write = Database.write
    Database.write = lambda self, **options: write(self, **options | {"durable": False})


def overlook_leases():
    from evisift_gateway.store.reviewer_queue import ReviewerQueue

    create = ReviewerQueue.__init__

    def overlooking(self, *arguments):
        create(self, *arguments)
        self._leased = {lease.offer.position for lease in self.held}

    ReviewerQueue.__init__ = overlooking


def stay_safe():
    from evisift_gateway.handlers.progress import Progress

    get, safe = Progress.get, {}

    def staying(self, tenant, request):
        progress = get(self, tenant, request)
        if progress.calibrated.safe_to_stop:
            safe[request.session] = progress.calibrated
        progress.calibrated.CopyFrom(safe.get(request.session, progress.calibrated))
        return progress

    Progress.get = staying


def cache_sessions():
    from evisift_gateway.handlers.sessions import Sessions

    get, kept = Sessions.get, {}
    Sessions.get = lambda self, tenant, request: kept.setdefault(request.name, get(self, tenant, request))


BUGS = {
    bug.__name__.replace("_", "-"): bug
    for bug in (forget_request_ids, acknowledge_before_the_flush, overlook_leases, stay_safe, cache_sessions)
}

if __name__ == "__main__":
    from evisift_cli.main import main

    for name in sys.argv.pop(1).split(","):
        BUGS[name]()
    main()
