"""The stock phrases of legal writing, as patterns."""

import re

REPORTS = (
    r"(?:held|holds|holding|said|says|stated|states|stating|observed|observes|observing|found"
    r"|finds|finding|concluded|concludes|concluding|decided|decides|ruled|ruling|explained"
    r"|explains|explaining|noted|notes|noting|emphasi[sz](?:ed|es|ing)|stressed|stresses"
    r"|confirmed|confirms|confirming|recogni[sz](?:ed|es)|accepted|accepts|added|adds|continued"
    r"|went on|remarked|described|describes|called|characteri[sz]ed|puts? it|pointed out"
    r"|points out|(?:made|makes) (?:(?:it )?(?:clear|plain)|the point)|established"
    r"|establishes|shows|warned|to (?:hold|say|find|conclude|decide|observe|explain)"
    r"|reasoned|recorded|records|(?:re)?affirmed|reiterated|considered|determined|declared|wrote"
    r"|agreed|acknowledged|thought|took the view|laid down|clarified|(?:is|as) authority"
    r"|stands for)"
)
JUDGE = (
    r"(?:(?:Lord|Lady|Baroness|Sir|Dame|HHJ|Judge|Mrs? Justice)(?: [A-Z][\w'’-]*){1,4}"
    r"|[A-Z][\w'’-]+ (?:LJJ?|JJ?|P|MR|CJ|LCJ|JSC|PSC|DPSC|VP))\b"
)
COURT = (
    rf"(?:{JUDGE}|\b(?:[Cc]ourt|EAT|Appeal Tribunal|Board|Justices|majority|President"
    r"|L(?:ord|ady)ships?)\b)"
)
COURT_NAMES = {
    "UKSC": "Supreme Court",
    "UKPC": "Privy Council|Board",
    "EWCA": "Court of Appeal",
    "EWHC": "High Court|Divisional Court",
    "EAT": "EAT|Employment Appeal Tribunal",
    "UKUT": "Upper Tribunal",
}
NAMED_COURT = rf"\b(?:{'|'.join(COURT_NAMES.values())})\b"
# In an appeal this is the judge below, whose decision has its own words and paragraphs.
THE_JUDGE = re.compile(r"\bthe (?:learned |trial )?judge\b", re.IGNORECASE)
SIGNAL = (
    r"(?:see|also|generally|further|in particular|e\.? ?g|for (?:example|instance)|cf|compare"
    r"|contrast|but|accord|per|source|and|too|likewise|similarly|to the same effect|above|supra)"
)

# Words that bring in a citation as background, or as one that the main authority itself used.
ASIDE = re.compile(
    r"\b(?:also|too|generally|further|cf|compare|contrast|but see|accord|same effect"
    r"|(?:cit|quot|apply|follow|approv|distinguish|overrul|doubt|revers|affirm|uphold|adopt)ing"
    r"|(?:cited|quoted|applied|followed|approved|distinguished|overruled|doubted|reversed|affirmed"
    r"|upheld|adopted|discussed|considered)(?: with approval)? (?:in|by)|on appeal(?: from)?)"
    r"\b[\s.,:]*(?:(?:see|in|e\.? ?g|for example)\b[\s.,:]*)*$",
    re.IGNORECASE,
)
# Someone other than the court is speaking.
OTHER_SPEAKER = re.compile(
    r"\b(?:claimant|defendant|appellant|respondent|applicant|client|witness|employer|counsel|mrs?"
    r"|ms|miss|dr|letter|e-?mail|contract|agreement|clause|section|article|regulation|rule|act"
    r"|statute|policy|guidance|report|pleading|skeleton|statement|handbook|minutes|we|i"
    r"|secretary|minister|government|committee|professor|commentator|newspaper|spokes\w+)s?\b"
    r"(?! justice)[^,;:]{0,40}?\b(?:says?|said|states?|stated|provides?|provided|reads?|writes"
    r"|wrote|submits?|submitted|argues?|argued|contends?|contended|asserts?|asserted|alleges?"
    r"|alleged|describes?|described|calls?|called|labels?|labelled|told|refers?|referred|defines?"
    r"|requires?|pleads?|pleaded|terms?|words?|wording)\b"
    r"|\bso-called\b|\b(?:meaning|purposes|words|language) of (?:section|article|the \w+ Act)\b",
    re.IGNORECASE,
)
# Documents other than the judgment that have numbered paragraphs of their own.
OTHER_DOCUMENT = re.compile(
    r"\b(?:skeleton|statement|particulars|grounds of|defence|bundle|schedule|rules|report|guidance"
    r"|manual|code|below|under appeal|first instance|ET|FTT|reasons|(?<!appeal )tribunal"
    r"|employment judge|mrs?(?! justice)|ms|dr)\b",
    re.IGNORECASE,
)
OTHER_CASE = re.compile(r"\sv\.?\s|\b[Ii]n (?!(?:England|Wales|Scotland|Parliament)\b)[A-Z][a-z]")
