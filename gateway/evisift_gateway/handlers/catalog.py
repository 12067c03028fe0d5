"""What sessions may choose on this server."""

from evisift.internal.session.ports.learner import Learner
from evisift.internal.session.presets import PRESETS
from evisift.v1 import resources_pb2 as resources
from evisift.v1 import screening_pb2 as api


class Catalog:
    def __init__(self, learner: Learner) -> None:
        self._learner = learner

    def get(self, tenant: str, request: api.GetCatalogRequest) -> resources.Catalog:
        offered = self._learner.describe()
        return resources.Catalog(
            presets=[resources.Preset(name=name, description=preset.description) for name, preset in PRESETS.items()],
            representations=offered.representations,
            classifiers=offered.classifiers,
            samplers=offered.samplers,
            encoders=[
                resources.Encoder(name=each.name, device=each.device, precision=each.precision, problem=each.problem)
                for each in offered.encoders
            ],
        )
