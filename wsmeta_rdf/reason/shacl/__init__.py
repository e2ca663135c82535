"""SHACL validation (https://www.w3.org/TR/shacl/), with the same findings from either of two engines."""

from wsmeta_rdf.reason.shacl.check import ENGINES, check_shapes
from wsmeta_rdf.reason.shacl.report import Finding, Report

__all__ = ["ENGINES", "Finding", "Report", "check_shapes"]
