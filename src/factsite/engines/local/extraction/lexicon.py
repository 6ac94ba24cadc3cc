"""The English words that the rules need to recognise."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = _set(
    """a an the this these those his her its their our your my each every some many most all any
    no both several few other another such"""
)
PRONOUNS = _set("he she it they we you i there")
PREPOSITIONS = _set(
    """about above according across after against along among around as at before behind below
    beside between beyond by despite during for from in inside into like near of off on onto outside
    over per since than through throughout to toward towards under unlike until upon via with within
    without"""
)
SUBORDINATORS = _set(
    """although because how if once that though unless what when whenever where whereas whether
    which while who whom whose why"""
)
AUXILIARIES = _set(
    """is are was were has have had does do did can cannot could may might will would must should
    shall isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't can't won't"""
)
ADVERBS = _set("also now still later then never often once first since already even just not soon")

# Past tenses that do not end in -ed.
IRREGULAR_PAST = _set(
    """arose ate became began bought bred broke brought built came caught chose drew drove fell felt
    flew fled fought found froze gave got grew held hung kept knew laid led left lost made meant met
    paid ran rose said sang sank sat saw sent shot sold sought spent spoke stood struck swept taught
    thought threw told took understood underwent went withdrew won wore wrote"""
)

# Verbs that seldom open a sentence except to give an order.
ORDER_VERBS = _set(
    """accept add adjust aim allow anchor apply arrange ask assign attach avoid be begin break bring
    build bury calculate call celebrate check choose clear collect combine compare configure connect
    consider consolidate consult convert coordinate cover create dedicate define designate develop
    dig divide do document don't draw drink eat eliminate embrace employ enable enclose encourage
    engage enjoy ensure equip establish evaluate excavate explore extend fill find fit focus follow
    furnish get give go grade hang hold identify imagine include incorporate increase insert inspect
    install insulate integrate invest invite join keep know label lay learn leave let limit line
    listen locate look maintain make manage mark maximize measure minimize mix monitor mount move
    note notice offer organize orient pair pay pick place plan plant position pour practice prefer
    prepare preserve prioritize promote protect provide publish put raise read recognize reduce
    remember remove replace require reserve resist respect restore retain reuse review route run
    schedule seal see seek select separate set share site size slope specify spend stand start stay
    stir stop store supply support surround take talk target teach tell test think treat try turn
    use verify visit walk watch wear welcome wrap write"""
)

VERBS = ORDER_VERBS | _set(
    """absorb accommodate account achieve acknowledge act address adopt affect agree amount appear
    argue arise assume attenuate attract average become believe belong block carry catch cause
    change circulate claim come comprise conclude confirm consist constitute consume contain
    continue contribute cost count cut date decline decrease deliver demand demonstrate depend
    derive describe determine die differ discover drive drop earn emerge emit enhance enter equal
    estimate exceed exist expand explain face fail fall feature feel flow form function generate
    grow happen help host house impair imply improve indicate influence insist involve kill lack
    last lead lie live lose lower mandate mean meet need observe occupy occur open operate orbit
    outperform own pass perform permit play predict prevent produce prohibit propose prove range
    rank reach receive recommend record recover refer reflect regulate release rely remain report
    represent result return reveal rise save say score seat seem sell send serve show sit span speak
    specialize spread state suffer suggest survive tend transmit travel vary want weigh win work
    yield"""
)
