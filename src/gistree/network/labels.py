"""What each of the network's outputs stands for. The order is part of the weights' format."""

from gistree.document import Nuclearity

POS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()

TAGS = """$ '' , -LRB- -RRB- . : ADD AFX CC CD DT EX FW GW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT
POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ``""".split()

DEPENDENCIES = """root acl acl:relcl advcl advcl:relcl advmod amod appos aux aux:pass case cc cc:preconj ccomp
compound compound:prt conj cop csubj csubj:outer csubj:pass dep det det:predet discourse dislocated expl fixed
flat goeswith iobj list mark nmod nmod:desc nmod:poss nmod:unmarked nsubj nsubj:outer nsubj:pass nummod obj
obl obl:agent obl:unmarked orphan parataxis punct reparandum vocative xcomp""".split()

_MULTINUCLEAR = """adversative-contrast joint-disjunction joint-list joint-other joint-sequence
restatement-repetition same-unit""".split()

_MONONUCLEAR = """adversative-antithesis adversative-concession attribution-negative attribution-positive
causal-cause causal-result context-background context-circumstance contingency-condition
elaboration-additional elaboration-attribute evaluation-comment explanation-evidence explanation-justify
explanation-motivation mode-manner mode-means organization-heading organization-phatic
organization-preparation purpose-attribute purpose-goal restatement-partial topic-question
topic-solutionhood""".split()

RELATIONS: list[tuple[Nuclearity, str]] = [
    *(("NN", relation) for relation in _MULTINUCLEAR),
    *(("NS", relation) for relation in _MONONUCLEAR),
    *(("SN", relation) for relation in _MONONUCLEAR),
]
