"""The English words that the rules need to recognise."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = _set(
    """a an the this these those his her its their our your my each every some many most all any no
    both several few other another such"""
)
PRONOUNS = _set("he she it they we you i there")
PREPOSITIONS = _set(
    """about above according across after against along among around as at before behind below
    beside between beyond by despite during for from in inside into like near of off on onto outside
    over per since than through throughout to toward towards under unlike until upon via with within
    without"""
)
SUBORDINATORS = _set(
    """although because how if once that though unless what when whenever where whereas wherever
    whether which while who whom whose why"""
)
AUXILIARIES = _set(
    """is are was were has have had does do did can cannot could may might will would must should
    shall isn't aren't wasn't weren't hasn't haven't hadn't doesn't don't didn't can't won't"""
)
ADVERBS = _set(
    """also now still later then never often once first since already even just not soon always
    today yesterday tomorrow here worldwide nationwide nowadays sometimes perhaps twice half"""
)

# Past tenses that do not end in -ed.
IRREGULAR_PAST = _set(
    """arose ate became began bought bred broke brought built came caught chose cut drew drove fell
    felt flew fled fought found froze gave got grew held hit hung kept knew laid led left lost made
    meant met paid ran rose said sang sank sat saw sent shot sold sought spent spoke stood struck
    swept taught thought threw told took tore understood underwent went withdrew won wore wrote"""
)

# In "was built in 1990 and sold in 1995", these share the "was".
DONE_TO_THINGS = _set(
    """amended built closed completed demolished designed destroyed directed expanded opened
    published rebuilt released renamed renovated repealed restored revised sold"""
)

# Verbs that are seldom nouns.
VERBS = _set(
    """absorb accept accommodate achieve acknowledge add adjust adopt affect agree allow appear
    apply argue arise arrange ask assign assume attach attenuate attract avoid become begin believe
    belong bring build bury calculate carry celebrate choose circulate collect combine come compare
    comprise conclude configure confirm connect consider consist consolidate constitute consult
    consume contain continue contribute convert create dedicate define deliver demonstrate depend
    derive describe designate determine develop die differ discover divide draw earn eat eliminate
    embed embrace emerge emit employ enable enclose encourage engage enhance enjoy ensure enter
    equip establish evaluate excavate exceed exist expand explain explore extend fail fill find
    follow furnish generate get give go grow hang happen hold identify imagine impair imply improve
    include incorporate indicate insert insist inspect install insulate integrate invest invite
    involve join keep kill know lack lay learn lend let listen locate lose maintain make manage
    maximize meet minimize observe occupy occur offer operate organize orient outperform own pay
    perform pour predict prefer prepare preserve prevent prioritize produce prohibit promote propose
    protect prove provide publish put raise reach read receive recognize recommend recover reduce
    refer reflect regulate rely remain remember remove replace represent require resist restore
    restrict retain reveal run save say see seek seem select sell send serve show sit speak
    specialize specify spend stir suffer suggest surround survive take teach tell tend think
    transmit treat try vary verify want wear weigh write"""
)
# Verbs that are nouns as often: "the hall seats 300", but "window seats".
NOUN_VERBS = _set(
    """account address aim anchor average block break call cap catch cause change check claim clear
    close cost count cover cut date decline decrease demand design dig document drink drive drop
    equal estimate face fall feature feel fit flow focus form frame grade help host house increase
    label last lead leave lie limit line live look lower mandate mark mean measure mix monitor mount
    move need note open orbit pair pass permit pick place plan plant play position range rank record
    release report reserve result return reuse review rise route schedule score seal seat separate
    set shade share site size slope space span spread stand start state stay stock stop store supply
    support taper target test travel trim turn use visit walk watch welcome win work wrap yield"""
)
