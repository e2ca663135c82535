"""Mapping files with one of everything, for the tests of reading, writing and storing them."""

from wsmeta_rdf.lift.alignment import is_alignment, lift_alignment
from wsmeta_rdf.lift.resolver import Resolver
from wsmeta_rdf.lift.sssom import lift_sssom
from wsmeta_rdf.model.documents import Document

A, B = "http://example.org/a#", "http://example.org/b/"

SSSOM_FILE = f"""#curie_map:
#  a: {A}
#  b: {B}
#mapping_set_id: https://example.org/set
#mapping_set_version: 1.10
#license: https://example.org/licence
#creator_id: [a:zoe, a:al]
#extension_definitions:
#  - {{slot_name: ext_score, property: "a:score", type_hint: "xsd:double"}}
subject_id,subject_label,predicate_id,predicate_modifier,object_id,mapping_justification,confidence,author_label,subject_type,ext_score,notes
a:x,"x, ""y""\",skos:exactMatch,,b:1,semapv:LexicalMatching,0.950,Zoe\\|Z|Al,,1.50,seen
a:x,,owl:equivalentClass,Not,b:2,semapv:ManualMappingCuration,1e-30,,,,
a:y,,skos:exactMatch,,sssom:NoTermFound,semapv:ManualMappingCuration,,,,,
,apple,skos:closeMatch,,b:3,semapv:LexicalMatching,1,,rdfs literal,,
a:z,,owl:equivalentClass,,b:4,semapv:LexicalMatching,,,,,
a:z,,owl:equivalentClass,,b:4,semapv:LexicalMatching,,,,,
""".encode()

ALIGNMENT_FILE = f"""<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment#" xml:base="{A}"
  xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:edoal="http://ns.inria.org/edoal/1.0/#"
  xmlns:m="http://example.org/matcher#">
<Alignment><level>2EDOAL</level><method>manual</method>
<onto1><Ontology rdf:about="{A}"><location>a.owl</location></Ontology></onto1>
<onto2><Ontology rdf:about="{B}"/></onto2>
<map><Cell cid="1" rdf:about="#one"><entity1><edoal:Class rdf:about="#x"/></entity1><entity2 rdf:resource="{B}1"/>
  <relation>Subsumes</relation><measure>0.5</measure><m:measure>0.25</m:measure></Cell>
<Cell><entity1><edoal:Relation><edoal:inverse><edoal:Relation rdf:about="#p"/></edoal:inverse></edoal:Relation>
  </entity1><entity2><edoal:Relation rdf:about="{B}q"/></entity2><relation>=</relation></Cell></map>
</Alignment></rdf:RDF>""".encode()


def lift(data):
    return (lift_alignment if is_alignment(data) else lift_sssom)(Document("/folder/a.tsv", data), Resolver())
