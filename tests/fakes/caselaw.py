"""Find Case Law on loopback, and judgments in its XML."""

from xml.sax.saxutils import escape, quoteattr

from tests.fakes.server import FakeServer, Reply

AKN = {"content-type": "application/akn+xml"}


class FakeCaseLaw(FakeServer):
    """`judgments` maps a path such as uksc/2023/42 to XML; `listed` maps names to citations."""

    def __init__(self, judgments=None, listed=None):
        super().__init__({"/atom.xml": self._search})
        self.listed = dict(listed or {})
        for path, xml in (judgments or {}).items():
            self.routes[f"/{path}/data.xml"] = Reply(xml, headers=AKN)

    @classmethod
    def recorded(cls, shared):
        files = (shared / "services/recorded/findcaselaw").glob("*.xml")
        return cls({file.stem.replace("-", "/"): file.read_bytes() for file in files})

    @property
    def settings(self):
        return f'[fetch]\nretries = 0\n[services.caselaw]\nbase_url = "{self.url}"\n'

    def _search(self, request):
        words = f"{request.query.get('query', '')} {request.query.get('party', '')}".lower().split()
        entries = "".join(
            f"<entry><title>{escape(name)}</title>"
            f'<tna:identifier type="ukncn">{escape(citation)}</tna:identifier></entry>'
            for name, citation in self.listed.items()
            if all(word in name.lower() for word in words)
        )
        feed = (
            '<feed xmlns="http://www.w3.org/2005/Atom" '
            f'xmlns:tna="https://caselaw.nationalarchives.gov.uk">{entries}</feed>'
        )
        return Reply(feed.encode(), headers={"content-type": "application/xml"})


def judgment_xml(name, citation, paragraphs, cover=()):
    """`paragraphs` hold XML, so that they can carry quoted structures and footnotes."""
    header = "".join(f"<p>{escape(line)}</p>" for line in cover)
    body = "".join(
        f'<paragraph eId="para_{number}"><num>{number}.</num><content><p>{text}</p></content>'
        "</paragraph>"
        for number, text in enumerate(paragraphs, 1)
    )
    return (
        '<akomaNtoso xmlns="http://docs.oasis-open.org/legaldocml/ns/akn/3.0" '
        'xmlns:uk="https://caselaw.nationalarchives.gov.uk/akn"><judgment><meta><identification>'
        f'<FRBRWork><FRBRdate date="2099-06-01"/><FRBRname value={quoteattr(name)}/></FRBRWork>'
        f"</identification><proprietary><uk:cite>{citation}</uk:cite></proprietary></meta>"
        f"<header>{header}</header><judgmentBody><decision>{body}</decision></judgmentBody>"
        "</judgment></akomaNtoso>"
    ).encode()
