"""The built-in types of XML Schema, under the names that its drafts and SOAP encoding gave them too."""

from wsmeta_rdf.lift.leaves import Value
from wsmeta_rdf.model.namespaces import XSD

_NAMES = """
    anyType anySimpleType anyAtomicType string boolean decimal float double duration dateTime time date
    gYearMonth gYear gMonthDay gDay gMonth hexBinary base64Binary anyURI QName NOTATION normalizedString token
    language NMTOKEN NMTOKENS Name NCName ID IDREF IDREFS ENTITY ENTITIES integer nonPositiveInteger
    negativeInteger long int short byte nonNegativeInteger unsignedLong unsignedInt unsignedShort unsignedByte
    positiveInteger yearMonthDuration dayTimeDuration dateTimeStamp
"""
_OTHER_NAMES = {
    "timeInstant": "dateTime",
    "timeDuration": "duration",
    "uriReference": "anyURI",
    "binary": "base64Binary",
    "ur-type": "anyType",
    "year": "gYear",
    "month": "gYearMonth",
    "recurringDate": "gMonthDay",
    "recurringDay": "gDay",
    "CDATA": "normalizedString",
    "base64": "base64Binary",
    "Array": "anyType",
    "Struct": "anyType",
}
# By lower-case name, since hand-written schemas say `xsd:String`.
BUILT_IN_TYPES = {
    name.lower(): Value(XSD + _OTHER_NAMES.get(name, name)) for name in (*_NAMES.split(), *_OTHER_NAMES)
}
