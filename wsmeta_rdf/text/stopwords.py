"""Words that say little. Unlike most stop lists, these keep "name", "first", "last", "back" and "number"."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = word_set("""
    a about after again all also am an and any are as at be because been before being between both but by
    can could did do does doing each for from had has have having he her here him his how i if in into is it
    its itself may me might more most much must my no nor not of on only onto or other our ours please
    shall she should so some such than that the their them then there these they this those through to too
    until upon us very via was we were what when where whether which while who whom whose why will with within
    without would you your yours
""")

# What a short name or caption can lose and still mean the same: "from", "to" and "no" are not among them.
FILLERS = word_set("a an and the or of my your our please enter select choose optional required here s")

# What programmers add to a name: the kind of widget, variable or message.
AFFIXES = word_set("""
    txt tb tbx textbox ddl dropdown cbo cmb chk cb checkbox rb rbl btn lbl lst sel fld frm ctl ctrl field
    input form str int bln bool dbl lng arr obj param arg soap http https www php asp aspx jsp cgi htm
""")
