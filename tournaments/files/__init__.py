"""Games in and out of files. Readers make plain records, and one importer stores them."""
