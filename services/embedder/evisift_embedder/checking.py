"""Compares an export with the original model, on made-up texts."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evisift.internal.runtime.errors import PreconditionError
from evisift.internal.session.ports.embedder import Text
from evisift_embedder.encoder import Encoder
from evisift_embedder.settings import Precision

# The original's vectors of PROBES. Exports keep them, so changing PROBES needs a new format version of the manifest.
REFERENCE_FILE = "reference.npy"

_TRIAL = (
    "Inhaled Budesonide for Wheeze in Preschool Children: a Randomised Trial. BACKGROUND: Episodic wheeze is common, "
    "and its treatment is disputed. METHODS: We assigned 412 children aged 1 to 5 years to budesonide (400 µg twice "
    "daily) or placebo for 12 months. RESULTS: Admissions fell from 18% to 11% (risk ratio 0.61, 95% CI 0.38 to 0.97)."
)
_ACCURACY = (
    "Serum galactomannan for the diagnosis of invasive aspergillosis after stem cell transplantation. In a prospective "
    "cohort of 230 patients with neutropenia, sensitivity was 78% and specificity 91% against the EORTC criteria. "
    "False positive results were more frequent among those who received piperacillin and tazobactam."
)
_INTERVIEWS = (
    "Why do nurses override prescribing alerts? We interviewed staff on six wards and analysed the transcripts by "
    "theme. Lack of time, alerts of little relevance and trust in the prescriber explained most decisions."
)
_LABORATORY = (
    "Loss of ATP7B raises hepatic copper and activates NF-κB in mice. Knockout animals developed steatosis by 20 "
    "weeks, which zinc acetate prevented. Expression of IL-6 and TNF-α was measured by quantitative PCR."
)
# About as long as a real one.
TYPICAL_ABSTRACT = Text(" ".join([_TRIAL, _ACCURACY, _INTERVIEWS, _LABORATORY]))

PROBES = [
    Text(_TRIAL),
    Text(_ACCURACY),
    Text(_INTERVIEWS),
    Text(_LABORATORY),
    Text("Ménière's disease and MRI of the inner ear: a case report"),
    Text("Do inhaled steroids prevent admission in young children?", _TRIAL),
    # Longer than any encoder reads.
    Text(" ".join([_ACCURACY, _LABORATORY, _TRIAL, _INTERVIEWS] * 3)),
]


class Agreement(NamedTuple):
    # Of the mean-pooled vectors.
    mean_cosine: float
    # Of any one text, under either pooling.
    least_cosine: float

    def suffices_for(self, precision: Precision) -> bool:
        required = _REQUIRED[precision]
        return self.mean_cosine >= required.mean_cosine and self.least_cosine >= required.least_cosine


_REQUIRED = {"fp32": Agreement(0.9999, 0.9999), "fp16": Agreement(0.999, 0.999), "int8": Agreement(0.99, 0.95)}


def write_reference(folder: Path, hidden_states: Sequence[NDArray[np.float32]]) -> None:
    pooled = [[rows.mean(axis=0) for rows in hidden_states], [rows[0] for rows in hidden_states]]
    np.save(folder / REFERENCE_FILE, pooled)


def compare(encoder: Encoder, folder: Path) -> Agreement:
    ours = np.array([encoder.encode(PROBES, "mean"), encoder.encode(PROBES, "cls")])
    theirs = np.load(folder / REFERENCE_FILE)
    cosines = (ours * theirs).sum(axis=-1) / np.linalg.norm(ours, axis=-1) / np.linalg.norm(theirs, axis=-1)
    return Agreement(float(cosines[0].mean()), float(cosines.min()))


def require_agreement(encoder: Encoder, folder: Path, precision: Precision) -> Agreement:
    if not (agreement := compare(encoder, folder)).suffices_for(precision):
        advice = "EVISIFT_DEVICE=cpu" if (precision, encoder.device) == ("fp32", "cuda") else "EVISIFT_PRECISION=fp32"
        raise PreconditionError(
            f"On this {'GPU' if encoder.device == 'cuda' else 'CPU'} its {precision} vectors do not match the original "
            f"model (cosine {agreement.least_cosine:.5f}). Try {advice}."
        )
    return agreement
