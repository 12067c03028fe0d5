"""What learns from the labels. A new classifier is a file with a Classifier, and a line here."""

from evisift_learner.classifiers import estimators
from evisift_learner.classifiers.base import ClassifierKind
from evisift_learner.classifiers.bm25 import Bm25Feedback
from evisift_learner.classifiers.ridge import Ridge
from evisift_learner.classifiers.rocchio import Rocchio

CLASSIFIERS = {
    "ridge": ClassifierKind(Ridge, centred=True),
    "lr": ClassifierKind(estimators.logistic),
    "rf": ClassifierKind(estimators.random_forest),
    "svm-linear": ClassifierKind(estimators.linear_svm),
    "svm-rbf": ClassifierKind(estimators.rbf_svm),
    "mlp": ClassifierKind(estimators.perceptron),
    "rocchio": ClassifierKind(Rocchio, centred=True, has_boundary=False),
    "bm25": ClassifierKind(Bm25Feedback, has_boundary=False, words_only=True),
}
