"""WSDL 1.1 and 2.0, with XML Schema and SAWSDL."""

from wsmeta_rdf.lift.wsdl.services import lift_wsdl

__all__ = ["lift_wsdl"]
