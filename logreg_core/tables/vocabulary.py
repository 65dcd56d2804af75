"""What the names of columns and classes usually mean. It guides defaults and questions only."""

import re
from collections.abc import Sequence


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


OUTCOME = _words(
    "y label class target outcome response result status diagnosis species choice survived "
    "survival default admit admitted passed pass churn exited fraud purchased died death chd "
    "disease event direction attrition"
)
#: Two-valued, but rarely what a study is about.
TRAIT = _words("sex gender male female geschlecht sexe sexo group treatment treated arm")
IDENTIFIER = _words("id uid uuid rownames rowid userid zip zipcode postcode phone code ssn isbn")
#: An identifier, if no two rows share a value.
UNIT = _words(
    "row index obs observation unnamed serial record ticket account subject patient student "
    "participant respondent customer person name"
)
FOREIGN_IDENTIFIER = _words(
    "matricule matricula matrícula matricola matrikel identifiant identifier identificador "
    "kennung dossier expediente folio codigo código codice dni nif cpf pesel mrn"
)
#: May number the rows, or count something.
NUMERO = _words("numero numéro número nº nro")
_HOLDERS = UNIT | _words("cust client case emp employee member loan order roll reg subj pat id")
#: A name with its words run together.
REGISTRATION = re.compile(rf".*(nummer|nr)|({'|'.join(sorted(_HOLDERS))})(id|no|num|number)")
#: May well run 1, 2, 3 and still be a predictor.
MEASURE = _words(
    "age time year years month months week weeks day days hour hours minutes dose level score "
    "temperature temp distance size attempt attempts trial"
)
FREQUENCY = _words("count counts freq frequency n number num weight wt total cases people anzahl")
TRIALS = _words("n m trials total tested exposed attempts risk number cases planted sown")

#: Of two classes, the event is the one that says that something happened or was found.
EVENT = _words(
    "+ yes y ja j oui si sí sim да 是 true t wahr vrai positive pos positiv case cases ncases "
    "fraud fraudulent died dead death deaths deceased killed malignant sick ill diseased disease "
    "infected present presence abnormal spam default defaulted churn churned event events "
    "success successes pass passed admit admitted accepted approved won win wins up hit hits "
    "incidence made bad defective damaged relapse cancer germinated bestanden krank "
    "erkrankt gestorben verstorben infiziert bösartig erfolg betrug angenommen zugelassen "
    "malade malades mort morts morte décédé décédée decede décès infecté atteint malin maligne "
    "positif succès réussi reussi admis accepté présent fraude cas "
    "enfermo enferma enfermos muerto muerta muertos fallecido fallecida infectado maligno "
    "positivo éxito exito aprobado aprobada admitido aceptado presente caso verdadero"
)
NON_EVENT = _words(
    "- − – no n nein non não nee нет 否 false falsch faux negative neg negativ control controls "
    "ncontrols benign healthy normal absent absence none legit legitimate genuine ham alive "
    "censored failure failures fail failed rejected denied lost loss losses down miss misses "
    "missed stayed retained ok gesund "
    "lebend lebendig überlebt gutartig misserfolg durchgefallen abgelehnt kontrolle "
    "sain saine sains vivant vivante vivants bénin bénigne négatif negatif échec echec échoué "
    "refusé rejeté ajourné témoin temoin "
    "sano sana sanos vivo viva vivos benigno negativo fracaso suspenso reprobado rechazado "
    "ausente falso"
)
NEGATION = _words("not no non un dis never without nicht kein keine ohne pas sans")
#: Each is (not the event, the event), where the words alone would not say.
PAIRS = {("b", "m"), ("survived", "perished")}

_NINES = [10.0**digits - less for digits in range(2, 9) for less in (1, 2, 3)]
_CODES = [*_NINES, 9.0, 99.9, 99.99, 999.9, 999.99, 9999.9, 88.0, 888.0, 8888.0, 777.0, 7777.0]
#: What surveys and instruments write for "no answer".
MISSING_CODES = (*_CODES, -1.0, *(-code for code in _CODES))


def words(name: str) -> list[str]:
    """PassengerId, passenger_id and Passenger.ID all have the words passenger and id."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def says(name: str, meaning: frozenset[str]) -> bool:
    return not meaning.isdisjoint(words(name))


def only_says(name: str, meaning: frozenset[str]) -> bool:
    return bool(words(name)) and meaning.issuperset(words(name))


def negates(one: str, other: str) -> bool:
    """As "not fraud" does "fraud", and "unpaid" does "paid"."""
    a, b = "".join(words(one)), "".join(words(other))
    return bool(b) and any(a == prefix + b for prefix in NEGATION)


def event_score(name: str) -> int:
    """1 for a word such as "case", -1 for one such as "control" or "no disease", and else 0."""
    parts = {name.casefold(), *words(name)}
    if parts & NEGATION:
        return -1
    return bool(parts & EVENT) - bool(parts & NON_EVENT)


def event_of(classes: Sequence[str]) -> str:
    """Which of two classes is the event. Where their names do not say, it is the later."""
    first, later = classes
    if negates(first, later) or negates(later, first):
        return later if negates(first, later) else first
    if (first.casefold(), later.casefold()) in PAIRS:
        return later
    if (later.casefold(), first.casefold()) in PAIRS:
        return first
    return first if event_score(first) > event_score(later) else later
