"""The made-up texts that every export is checked on."""

from evisift.internal.ports.embedder import Text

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
