from factsite.documents.segments import paragraphs
from factsite.engines.local.extraction import extract_claims
from factsite.model.document import Document


def drafts(text, **fields):
    document = Document(**{"id": "1", "name": "", "text": text, **fields})
    return [draft for span in paragraphs(text) for draft in extract_claims(document, span)]


def statements(text, **fields):
    return [draft.statement for draft in drafts(text, **fields)]
