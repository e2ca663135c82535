from wsmeta_rdf.cli import main

main()
