"""Classes of English words, in lower case.

A class never licenses a cut alone. Most of them only forbid one, or tie two sentences together, so a
word that is listed in error costs a few words of the budget and no truth.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _inflected(text: str) -> frozenset[str]:
    """The words with their regular endings. Some of the results are no words, which does no harm."""
    forms = set()
    for word in text.split():
        stem = word.removesuffix("e")
        forms |= {word, word + "s", word + "es", stem + "ed", stem + "ing"}
        forms |= {word + word[-1] + "ed", word + word[-1] + "ing"}
        if word.endswith("y"):
            forms |= {word[:-1] + "ies", word[:-1] + "ied"}
    return frozenset(forms)


def phrases(text: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in text.split(","))


# Punctuation

DASHES = _words("- -- --- – — ―")
SEPARATORS = DASHES | {",", ";"}
STOPS = _words(". ! ? ... …")
BRACKETS = {"(": ")", "[": "]", "{": "}"}
ATTACHED = ",;:.!?…)]}"
"""Characters that follow a word without a space."""

# Closed classes

NEGATIONS = _words(
    """not n't no never none nobody nothing nowhere neither nor cannot hardly scarcely barely seldom rarely
    without"""
)
CONDITIONS = _words(
    """if unless provided providing assuming supposing whether when whenever wherever once until till pending
    barring depending subject contingent conditional condition conditions otherwise lest"""
)
EXCEPTIONS = _inflected("except exception exclude exclusion exempt exemption caveat proviso") | _words(
    "apart aside save bar only solely exclusively alone unless"
)
CONTRASTS = _words(
    """but although though however yet whereas while whilst albeit despite spite nevertheless nonetheless
    instead rather contrary unlike notwithstanding regardless"""
)
ALTERNATIVES = _words("or either alternatively else")
MODALS = _words("must shall should may might can could would will ought 'll 'd ca wo")
QUANTIFIERS = _words(
    "all every each any few fewer less least most more than first last both half too enough whole entire"
)
PERSONAL_PRONOUNS = _words("he him his she her hers it its they them their theirs")
FIRST_PERSON = _words("i me my mine")
DEMONSTRATIVES = _words("this that these those")
RELATIVE_PRONOUNS = _words("who whom whose which where")
UNIVERSALS = _words("all every any everyone everybody everything anyone anywhere everywhere always whole")

# Time

DATES = _words(
    """monday tuesday wednesday thursday friday saturday sunday yesterday today tonight morning afternoon
    evening night january february march april may june july august september october november december"""
)
TIME_NOUNS = DATES | _inflected(
    "week weekend month year season spring summer autumn fall winter quarter term century decade"
)

UNITS = _inflected(
    """dollar euro pound cent crown franc percent point day hour minute mile metre meter kilometre kilometer
    ton tonne gram kilogram kilo litre liter acre calorie dose tablet"""
)

# Saying and believing

PLAIN_SPEECH = _inflected("say tell announce confirm report state add write note explain") | _words(
    "said told wrote"
)
"""Verbs that pass a statement on, and cast no doubt on it."""
VENUES = _words(
    """statement interview conference release briefing email e-mail speech address message letter hearing
    meeting"""
)
HEARSAY = _inflected(
    """claim allege allegation accuse accusation rumour rumor gossip myth legend folklore insist assert
    assertion contend boast believe belief suppose assume suspect speculate speculation misconception purport
    blame fear"""
) | _words("thought allegedly reportedly supposedly purportedly ostensibly apparently seemingly")
SPEECH = (
    PLAIN_SPEECH
    | HEARSAY
    | _inflected(
        """argue maintain warn suggest estimate predict forecast testify admit acknowledge concede declare ask
        reply answer recall remark comment continue cite quote tweet shout whisper cry think reckon promise"""
    )
    | {"according"}
)
HEDGES = _inflected("seem appear hope expect guess imagine pretend") | _words(
    """perhaps maybe possibly probably likely unlikely presumably arguably potentially theory theoretical
    theoretically hypothetical hypothetically principle preliminary provisional provisionally tentative
    unconfirmed unverified unproven untested unofficial unclear uncertain experimental optimistic best worst
    nominally"""
)
EARLY_ACCOUNTS = _words("initially initial originally early first preliminary once long widely previously")
"""With a word of saying or believing, these mark an account that a later one may overturn."""
TALES = _inflected("myth misconception legend rumour rumor tale story version scenario gossip folklore")
LORE = TALES - {"version", "versions", "scenario", "scenarios"} | _words(
    "wisdom tradition lore saying proverb adage superstition stereotype cliché"
)
OPINIONS = _inflected(
    "knowledge view belief opinion explanation account theory idea notion advice assumption narrative"
)
CUSTOMARY = _words(
    """common popular received conventional usual standard prevailing orthodox official widespread old
    traditional familiar accepted local"""
)
REPUTES = phrases(
    """supposed to, reputed to, reputedly the, tell one, tell each, story goes, legend has, rumour has,
    rumor has, own words, own account, words of, up knowing, up believing, up thinking,
    all know, will tell, the rounds, handed down, ask anyone, ask any"""
)
CROWDS = _words(
    "people everyone everybody many most some generations folk folks locals villagers hands old-timers"
)
COMMONLY = _words(
    """often commonly widely generally usually frequently popularly traditionally sometimes long always
    famously"""
)
RECEIVING = _inflected("hear learn teach know hold go run swear") | _words("heard learnt taught known held")
"""Verbs for how a common belief gets about."""
BLURBS = _inflected(
    """label packet packaging wrapper carton brochure leaflet flyer pamphlet prospectus catalogue catalog
    advert advertisement ad advertising marketing listing blurb slogan poster plaque menu guidebook
    website homepage sticker manufacturer maker seller vendor dealer"""
)
"""Where a seller or an owner speaks of their own goods."""
BILLING = _inflected("describe list call bill style present proclaim guarantee attribute credit read")
TOUTING = _inflected("advertise tout") | _words("marketed billed pitched hyped")
"""Verbs that have a seller behind them, whatever their subject."""
FINDINGS = _inflected(
    """show reveal prove establish determine conclude identify trace point find discover regard turn put
    emerge transpire"""
) | _words("shown found proven")
"""Verbs for what a closer look brings out."""
INQUIRIES = _inflected(
    """audit auditor inquiry inquest investigation investigator inspection inspector examination autopsy test
    check replay footage record review look measurement dating analysis analyses scan search"""
)
"""Closer looks, whose outcome may overturn a first account."""
AUTHORITIES = _inflected("detective police court judge jury laboratory expert historian scientist doctor")
LATER = _words(
    "later since subsequently subsequent eventually afterwards afterward now soon ultimately modern recent"
)
SUPPOSITIONS = _inflected("suppose imagine pretend scenario hypothetical myth misconception legend dream")
FIGURES = _words("figure figures number total toll estimate")
STATEMENTS = HEARSAY | _inflected(
    """story report account figure number total statement announcement finding result conclusion theory idea
    notion view version charge suggestion estimate forecast news information decision ruling verdict treaty
    bill conviction order ban plan proposal offer deal rule promise advice warning alert diagnosis assessment
    message email post article headline study paper date time price guarantee discount policy limit toll
    reading claim signal sighting photo photograph video image picture quote remark confession testimony data
    vote motion draft calculation deadline sentence fine award contract agreement trial test sample tally
    count line"""
)
"""Nouns that stand for something said, so that what is said of them bears on its truth."""

# Taking back

DENIALS = _inflected(
    """deny denial retract retraction recant refute rebut disprove debunk discredit contradict disavow disown
    repudiate exonerate acquit absolve vindicate overturn overrule quash rescind revoke annul nullify
    invalidate countermand supersede reinstate hoax prank fake fabricate fabrication falsehood falsify forgery
    invention embellishment fallacy canard misprint typo misreport misquote misidentify misread misstate
    misinterpret misinform misunderstanding miscalculate miscount miscalibrate misattribute misdiagnose
    mistranslate mislabel erratum correction disregard backtrack backpedal dispute myth apologise apologize
    exaggerate exaggeration overstate restate recount renege"""
) | _words(
    """false falsely untrue wrong wrongly incorrect incorrectly inaccurate mistaken mistakenly mistake
    erroneous erroneously unfounded baseless groundless unsubstantiated bogus spurious fictitious nonsense
    rubbish disproven misspoke misheard mistook misunderstood sorry oops whoops apologies apology pardon
    scratch kidding joking withdrew withdrawn apocryphal doctored premature mix-up u-turn"""
)
"""Words that say that something else is untrue or no longer holds."""
DENYING_PAIRS = phrases(
    """turned out, turns out, no such, no evidence, no longer, not true, not so, no truth, no sign, no trace,
    no record, no proof, no basis, no effect, no link, or so, i mean, i meant, make that, never mind,
    should read, called off, ruled out, struck down, struck out, it emerged, it transpired, later emerged,
    threw out, thrown out, set aside, fell through, fell apart, broke down, backed down, backed out,
    pulled out, took back, walked back, in error, in fact, in reality, must also, strike that,
    second thoughts, second thought, never happened, so says, so said, its mind, his mind, her mind,
    their minds, my mind, my bad, too soon, different story, another story, cold water, to nothing, any rate,
    please note, all clear, another matter, fall outside, falls outside, is void, was void, and void"""
)
SECOND_THOUGHTS = _words("update edit wait no ps p.s. note nb clarification actually")
"""Words that start a correction, when a comma or a colon follows."""
UNDOINGS = _inflected(
    """withdraw reverse reversal cancel postpone reschedule relocate revise amend clarify reject dismiss
    contest doubt disagree dissent abstain abandon scrap shelve repeal veto void lapse ignore error blunder
    flaw glitch joke satire fiction invent forge mislead downgrade disallow disqualify contaminate dispel
    contaminant contamination delete waive terminate"""
) | _words(
    """misleading misled outdated obsolete innocent alive unharmed faulty artefact artifact coincidence
    corrected cleared"""
)
"""Words that, in a main clause, often take back what came just before."""
WITHDRAWING_PARTICLES = {
    verb: particle
    for particle, verbs in (
        ("up", "made making"),
        ("out", "struck strikes crossed threw thrown"),
        ("off", "called calls"),
        ("back", "took takes taken"),
    )
    for verb in verbs.split()
}
WITHDRAWALS = _inflected(
    """withdraw retract recant rescind revoke annul repeal overturn reverse cancel supersede replace delete
    scrap abandon shelve void ignore disregard invent fabricate"""
) | {"withdrew", "withdrawn", *WITHDRAWING_PARTICLES}
"""Verbs whose object no longer holds, or never did."""
PRETENCES = _words("drill exercise rehearsal simulation stunt dream joke hoax prank fiction act test")
ACCUSATIONS = _words(
    """arrested charged convicted accused indicted detained jailed suspended sued fined suspected suspicion
    guilty"""
)
CLEARINGS = _inflected("acquit exonerate absolve quash overturn pardon apologise apologize") | _words(
    "cleared acquittal wrongly wrongfully mistaken"
)
REVERSALS = (
    UNDOINGS
    | _inflected(
        """delay move change correct update challenge question clear drop suspend lift block expire collapse
        fail admit concede confess forget lie lower pull slip halt strip remove eliminate release replace
        switch"""
    )
    | _words(
        """opposite otherwise actual actually really real true truth reality instead meant merely drill staged
        off aside back"""
    )
)
"""Words that can take something back, when their sentence points to it."""
LIMITS = _inflected("apply limit restrict confine depend qualify expire") | _words(
    """valid eligible ineligible available unavailable reserved maximum minimum conditional subject assumes
    provided"""
)
MEASURES = _inflected("adjust control account count compare measure base use judge allow deduct") | _words(
    "per relative versus average tax taxes inflation respectively"
)
"""Words that say how a figure is to be read."""
UNREAL = _inflected("character parody spoof simulate simulation fraud scam impostor pose") | _words(
    "fictional imaginary mock fraudulent counterfeit former formerly defunct"
)

DANGERS = _words(
    """kills fatal fatally deadly lethal toxic poisonous dangerous hazardous unsafe flammable explodes
    contagious addictive"""
)
"""A remark with one of these may be the warning that goes with the rest."""
HARMS = _words(
    """smashed broke hit punched kicked pushed shoved slapped tackled grabbed seized restrained locked
    withheld stole hid lied burned burnt destroyed shredded deleted copied cut shot rammed disobeyed
    deliberately intentionally"""
)
"""Acts that look bad until their reason or their outcome is known."""
EXCUSES = _words("avoid escape save protect defend rescue prevent keep stop free")
"""After "to", these give the reason that may excuse an act."""
EXAMPLES = phrases("including, such as, among them")
NAMINGS = _words("known nicknamed dubbed named called termed renamed abbreviated pronounced")

# Events

RESULTS = _words(
    """making leaving prompting causing sparking triggering forcing allowing enabling leading resulting
    killing injuring wounding ending marking becoming suggesting indicating highlighting raising creating"""
)
"""Participles that tell what came of something, and never under what condition it holds."""
CHANGES = _inflected("double triple halve increase decrease reduce raise lower cut improve") | _words(
    "rose risen fell fallen grew grown"
)
LABELS = _words("born founded established located situated known nicknamed dubbed named called speaking")
"""Participles that name or place something, and never set a condition on it."""
INCIDENTS = _inflected(
    """die kill murder stab injure wound arrest detain kidnap abduct rescue crash collapse explode drown
    collide marry"""
) | _words("met sank")
"""Things that happen once, and that are news without a time or a place."""
BOUNDED = (
    CHANGES
    | _inflected(
        """close open ban bar block suspend cancel halt stop allow permit forbid prohibit approve legalize
        legalise outlaw require restrict limit remain stay last cost charge earn rank lead launch release
        introduce offer operate work prevent refuse avoid fail lack miss"""
    )
    | _words("shut banned forbade forbidden had sold led won lost held ran paid spent")
)
"""Verbs that may hold only at the time or place that goes with them: "closed on Monday"."""
BEGINNINGS = _words("launched released introduced approved cancelled canceled won led")
"""Those of them that, with a year, tell of one event."""
LIGHT_VERBS = _inflected(
    "occur happen start use need work follow date schedule set last define determine measure"
) | _words("came come coming began begun took taken did done doing went gone going made got")
"""Verbs that say nothing without their time or their purpose: "The vote came after a long debate"."""
GOVERNORS = _inflected(
    """vote agree decide resolve plan try attempt offer promise pledge threaten vow move ask urge call order
    force compel invite encourage persuade convince allow permit authorize enable lead cause prompt push press
    advise warn instruct direct expect want help require oblige inspire motivate challenge sentence petition
    apply sign pass approve reach announce decision effort bid right power chance opportunity way time ability
    permission deal agreement proposal bill motion request too enough"""
) | _words("told led taught chose chosen gave given sought became left found")
"""Words that a following infinitive completes."""
PLACINGS = _inflected(
    "place put set leave keep spend find invest base locate play join involve include"
) | _words("left kept found hid hidden built saw seen")
"""Verbs that need their place: "left the keys in Oslo"."""

# Connectives

OBJECTIONS = phrases(
    """but, however, yet, nevertheless, nonetheless, still, even so, that said, in fact, in reality, in truth,
    in practice, actually, on the contrary, unfortunately, alas, sadly, then again, mind you, except,
    although, though, as it happens, as it happened, in the event, in the end, fortunately, luckily,
    thankfully, or, alternatively"""
)
"""Openings that set a sentence against the one before."""
OBJECTING_ADVERBS = _words("however though actually nevertheless nonetheless instead still")
DISPENSABLE_CONNECTIVES = phrases(
    """but, and, however, yet, nevertheless, nonetheless, still, meanwhile, also, moreover, furthermore,
    further, additionally, in addition, indeed, in fact, similarly, likewise, in contrast, by contrast,
    on the other hand, finally, lastly, first, firstly, second, secondly, third, thirdly, more importantly,
    most importantly, importantly, interestingly, notably, in particular, specifically, thus, for example,
    for instance, conversely, separately, of course, what 's more, plus"""
)
"""A sentence is as true without one of these."""
BINDING_CONNECTIVES = phrases(
    """or, nor, so, then, hence, therefore, consequently, accordingly, as a result, as a consequence,
    otherwise, instead, rather, alternatively, if so, if not, even so, even then, only then,
    by then, until then, since then, from then, in return, in exchange, in turn, in response, in which,
    afterwards, afterward, thereafter, beforehand, subsequently, next, in other words, on the contrary,
    besides, in the meantime, in either, in both, either way, worse, again, failing that, failure to, because,
    which, yes, no, not so, elsewhere, as such, in doing so, to do so, by comparison, in comparison"""
)
"""A sentence that opens with one of these may hold only in the light of the one before."""

NARRATIVE_CONNECTIVES = phrases("then, later, subsequently, afterwards, afterward")
"""Between two events that are plainly asserted, these say only that one followed the other."""

# Pointing back

COMPARATIVES = _words("such another other others same similar latter former rest remainder remaining further")
PRO_FORMS = _words("one ones both neither either each none some most many all half several few two three")
"""Without a noun of their own, these stand for one that came earlier."""
SHELL_NOUNS = _inflected(
    """combination mixture result effect outcome consequence reason cause difference alternative opposite
    reverse move change practice habit decision announcement incident problem fault error penalty exception
    figure claim allegation fine fee risk danger"""
)
"""After a bare "the", these stand for something that an earlier clause said."""
IMPERSONAL = _inflected("rain snow hail seem appear time") | _words(
    "late early dark cold hot warm sunny windy"
)
"""With these, "it" need not stand for anything."""
SELF_REFERENCES = _inflected(
    """paper article study work report document section subsection paragraph chapter book essay guide manual
    leaflet letter email message notice page post proposal act bill title agreement contract lease policy pep
    rfc specification thesis review survey tutorial story country world"""
)
""""This" with one of these usually means the text itself, or where it was written."""
