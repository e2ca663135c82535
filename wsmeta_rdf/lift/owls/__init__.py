"""Lifts OWL-S 1.0 to 1.2, and its forerunner DAML-S."""

from wsmeta_rdf.lift.owls.services import lift_owls

__all__ = ["lift_owls"]
