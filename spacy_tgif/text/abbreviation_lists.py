# ruff: noqa: RUF001
"""Each language's abbreviations by kind, in lower case and without their last stop.

The languages whose treebanks make that stop a token of its own need no list.
"""

TITLE = "title"  # With a capital, it stands before a name.
LEADING = "leading"  # Something always follows it.
NUMBERING = "numbering"  # Also a word, so it is an abbreviation only before a number.
OTHER = "other"

_ENGLISH = {
    TITLE: """
        mr mrs ms mx messrs mme mlle dr drs prof profs rev revd fr msgr hon pres gov sen sens rep
        reps amb atty supt insp det gen lt lieut col maj capt cpt cmdr cdr sgt cpl pvt pfc adm brig
        asst assoc mt ste cllr ald dir comm commr secy treas capts cmdt ens spc abp br pr
    """,
    LEADING: "e.g i.e cf viz vs approx appr incl excl esp suppl natl intl",
    NUMBERING: """
        no nos fig figs tab art sect par ref refs ex v op apt c mar app sat sun wed ep prop def lem
        cor alg pop num reg chaps arts tabs
    """,
    OTHER: """
        al etc ibid eq eqs eqn eqns vol vols ed eds misc dept depts univ inst assn thm proc acad sci
        govt admin inc ltd corp co bros mfg jr sr esq ph.d m.d b.a m.a b.sc m.sc
        st ave blvd rd ln hwy pkwy sq ct bldg ft jan feb apr jun jul aug sep sept oct nov dec
        mon tue tues thu thur thurs fri a.m p.m hr hrs mins secs wk wks mo mos yr yrs
        tbsp tbs tsp oz lb lbs qt gal doz pkg yd yds mi cu wt avg qty amt acct appt attn encl
        p pp ch chap para sec ver pt ext tel rm fl ca est max min temp diam dia
        abbr ans adj adv pl orig resp transl prev spp subsp var calif fla conn tenn mich minn
        biol chem phys soc conf eng edn pgs pg tbl dist mgr mgmt pkt tsps tbsps pcs ariz okla
    """,
}
_BELARUSIAN = {
    LEADING: "вул прасп пл праф акад дац св сп напр гл т.зв",
    OTHER: "г гг ст стст тыс млн млрд руб кап вобл інш г.д т.п н.э чал бел рус англ лац кв",
}
_DUTCH = {
    LEADING: """
        dhr mevr mw mr dr drs prof ir ing ds st bijv bv bijz ca o.a o.m m.a.w d.w.z t.o.v i.p.v
        m.b.t i.v.m a.u.b t.a.v m.b.v resp incl excl vs zgn
    """,
    NUMBERING: "nr art blz afb fig pag",
    OTHER: "enz etc e.d e.a jl a.s b.v n.v jr sr v.chr n.chr mln mld",
}
_FINNISH = {
    LEADING: "esim ns n ks vrt ts ko em ao prof tri",
    NUMBERING: "s v",
    OTHER: "mm jne ym yms tms ekr jkr eaa milj mrd puh engl lat",
}
_FRENCH = {
    TITLE: "mm dr pr st ste",
    LEADING: "cf env av apr",
    NUMBERING: "art vol p pp fig chap",
    OTHER: "etc janv févr avr juil oct nov déc hab éd",
}
_GERMAN = {
    TITLE: "prof dr hr fr st dipl ing",
    LEADING: "z.b z d.h u.a v.a z.t bzw ca ggf inkl exkl vgl sog evtl bspw insb bzgl zzgl geb ehem",
    NUMBERING: "nr abs art abb tab kap bd s",
    OTHER: "b usw etc mio mrd str tel jh chr v.chr n.chr e.v co min max std",
}
_ITALIAN = {
    LEADING: "sig sigg dott prof avv ing arch geom rag on sen mons dr cfr es ca",
    NUMBERING: "art artt n nr pag pagg cap vol fig tab",
    OTHER: "ecc etc a.c d.c s.p.a s.r.l tel sec cod civ",
}
_LATVIAN = {
    LEADING: "prof dr doc sv piem t.i t.s t.sk sk apm plkst",
    NUMBERING: "nr",
    OTHER: "utt u.c u.tml lpp tūkst milj gs g pag nov tālr",
}
_PORTUGUESE = {
    LEADING: "sr sra srs sras srta dr dra prof profa eng av exmo exma sto sta p.ex aprox",
    NUMBERING: "art pág p pp cap vol fig",
    OTHER: "etc ltda jr s.a a.c d.c tel séc cia",
}
_RUSSIAN = {
    LEADING: "ул просп пл проф акад доц св т.е т.к т.н напр англ лат фр греч",
    NUMBERING: "стр рис табл ст д",
    OTHER: "г гг вв тыс млн млрд руб коп обл др пр т.д т.п н.э чел кв",
}
_SPANISH = {
    LEADING: "sr sra sres sras srta dr dra prof lic ing dña av avda gral sto sta p.ej aprox",
    NUMBERING: "art pág págs núm cap vol fig",
    OTHER: "etc ud uds vd vds ee uu ee.uu s.a s.l a.c d.c tel cía jr",
}
_SWEDISH = {
    LEADING: "t.ex bl.a s.k d.v.s dvs p.g.a fr.o.m t.o.m f.d resp inkl exkl prof dr jfr kl",
    NUMBERING: "nr kap fig s",
    OTHER: "osv o.s.v m.m m.fl etc f.kr e.kr milj tel",
}

LISTS = {
    "be": _BELARUSIAN,
    "de": _GERMAN,
    "en": _ENGLISH,
    "es": _SPANISH,
    "fi": _FINNISH,
    "fr": _FRENCH,
    "it": _ITALIAN,
    "lv": _LATVIAN,
    "nl": _DUTCH,
    "pt": _PORTUGUESE,
    "ru": _RUSSIAN,
    "sv": _SWEDISH,
}
