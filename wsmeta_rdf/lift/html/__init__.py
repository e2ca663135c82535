"""Web pages: their forms as a browser submits them, and their fields as a person reads them."""

from wsmeta_rdf.lift.html.forms import lift_html

__all__ = ["lift_html"]
