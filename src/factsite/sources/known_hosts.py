"""Domains by the kind of thing that they publish. Each covers the hosts below it."""

REVIEWS = """
cochrane.org cochranelibrary.com campbellcollaboration.org nationalacademies.org nap.edu ipcc.ch
"""
JOURNALS = """
pubmed.ncbi.nlm.nih.gov pmc.ncbi.nlm.nih.gov europepmc.org jstor.org sciencedirect.com nature.com
science.org sciencemag.org pnas.org cell.com thelancet.com nejm.org bmj.com jamanetwork.com plos.org
link.springer.com springeropen.com biomedcentral.com onlinelibrary.wiley.com tandfonline.com
journals.sagepub.com academic.oup.com annualreviews.org frontiersin.org mdpi.com elifesciences.org
dl.acm.org ieeexplore.ieee.org aclanthology.org journals.aps.org iopscience.iop.org pubs.acs.org
pubs.rsc.org royalsocietypublishing.org journals.uchicago.edu psycnet.apa.org pubs.aeaweb.org
ascelibrary.org ahajournals.org journals.lww.com ajph.aphapublications.org healthaffairs.org
muse.jhu.edu peerj.com
"""
PREPRINTS = """
arxiv.org biorxiv.org medrxiv.org chemrxiv.org psyarxiv.com osf.io preprints.org researchsquare.com
"""
WORKING_PAPERS = "nber.org ssrn.com repec.org iza.org cepr.org"
OFFICIAL = """
gov mil int europa.eu un.org oecd.org worldbank.org imf.org ilo.org fao.org unesco.org unicef.org
unhabitat.org iea.org bis.org stlouisfed.org gc.ca canada.ca parliament.uk nhs.uk judiciary.uk
supremecourt.uk bankofengland.co.uk admin.ch bund.de destatis.de insee.fr cbs.nl scb.se ssb.no
"""
# The leans are model-labelled, from how each body is commonly described.
THINK_TANKS = {
    "left": "americanprogress.org epi.org cbpp.org rooseveltinstitute.org ippr.org "
    "neweconomics.org policyalternatives.ca australiainstitute.org.au",
    "centre-left": "brookings.edu urban.org newamerica.org thirdway.org resolutionfoundation.org",
    "non-partisan": "rand.org pewresearch.org kff.org rff.org cfr.org csis.org piie.com wri.org "
    "chathamhouse.org ifs.org.uk lincolninst.edu centreforcities.org grattan.edu.au bruegel.org",
    "centre-right": "aei.org taxfoundation.org niskanencenter.org policyexchange.org.uk cps.org.uk",
    "right": "heritage.org hoover.org manhattan.institute manhattan-institute.org hudson.org "
    "heartland.org",
    "libertarian": "cato.org reason.org mercatus.org cei.org iea.org.uk adamsmith.org "
    "fraserinstitute.org",
}
# Parties, politicians' own sites and campaigns.
ADVOCATES = """
democrats.org gop.com labour.org.uk conservatives.com libdems.org.uk change.org aclu.org nra.org
nraila.org everytown.org greenpeace.org sierraclub.org peta.org americansforprosperity.org
"""
FORUMS = """
reddit.com quora.com answers.com x.com twitter.com facebook.com instagram.com tiktok.com bsky.app
threads.net pinterest.com tumblr.com news.ycombinator.com tripadvisor.com yelp.com
"""
