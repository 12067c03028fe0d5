from tests.support.services import learner, ranker, sessions

__all__ = ["learner", "ranker", "sessions"]
