"""The differences that remain. docs/compatibility.md tells users of each."""

import re

from conformance.answers import Answer
from harness.rows import same, to_json

NUMBER = r"(tinyint|smallint|int|bigint|float|double|decimal\S*)"
TIME = r"(date|timestamp|timestamp with local time zone)"
#: The columns that hold decimals of 38 digits.
WIDE = r"\b[wz]\b"

#: By eltc's message, where Hive answers.
REFUSALS = {
    rf"cannot compare ({NUMBER} with {TIME}|{TIME} with {NUMBER}|.*interval_)": "compare what the language keeps apart",
    "takes an array of scalars": "give nested values to a function for scalars",
}
#: By the expression, where the types agree and the values do not.
VALUES = {
    r"^array_(union|intersect|except|remove)\(.*(str_to_map|darr.*darr|struct\()": "compare Java objects, not values",
    rf"^(sum|avg|regr_avg[xy])\((distinct )?{WIDE}": "add up decimals past 38 digits, where the order of rows counts",
    r"is(not)?(true|false)\(.* between ": "test the truth of a `between` with a NULL bound",
    r"cast\('ab' as char\(4\)\) r?like if\(": "test a char constant against a choice",
    rf"^cast\(\S+ as float\) [<=>!]+ {WIDE}$| in \(.*\b[def]\b.*{WIDE}": "compare 21 digits or more with a float",
}


def known_difference(expression: str, got: Answer, want: Answer) -> str:
    """Which of them explains that two answers differ; empty if none does."""
    if got.error:
        return first_found(REFUSALS, got.error)
    if want.error:
        return "name a character set as ICU alone does" if re.search(r"(en|de)code\(\w+, substr", expression) else ""
    if got.type != want.type:
        return (
            "compute with a cast constant, which Hive plans by its digits" if is_narrower(expression, got, want) else ""
        )
    if re.search(r"<.*(binary|interval|local time zone)", got.type):
        return "agree in type, and hold values in a collection that Hive prints without quotes"
    if differ_in_padding(expression, got, want):
        return "differ in the blanks after a char"
    return first_found(VALUES, expression)


def first_found(reasons: dict[str, str], text: str) -> str:
    return next((reason for pattern, reason in reasons.items() if re.search(pattern, text)), "")


def is_narrower(expression: str, got: Answer, want: Answer) -> bool:
    """Whether Hive's type has a shorter fraction, and so the same values and perhaps some that overflow in eltc's."""
    has_constant = re.search(r"[-+*/%] b?round\(cast\('|^cast\(\de\d+ as decimal\S+ [-+*/%] ", expression)
    return bool(has_constant) and all(g is None or same(g, w) for g, w in zip(got.rows, want.rows, strict=True))


def differ_in_padding(expression: str, got: Answer, want: Answer) -> bool:
    nests_unpadded = re.search(r".(upper|lower|[ul]case|concat|mask\w*)\(", expression) and re.search(
        r"\bchar", got.type
    )
    is_cut_short = re.match(r"case when \((\w+) [<>] \1\)", expression)
    ours, theirs = (re.sub(' +"', '"', to_json(answer.rows)) for answer in (got, want))
    return bool(nests_unpadded or is_cut_short) and ours == theirs


def misleads_planner(expression: str) -> bool:
    """Whether it has a form that Hive's planner is known to rewrite wrongly."""
    tests_quotient = re.search(r"coalesce\(| is (not )?null", expression) and re.search(f" / |{WIDE}", expression)
    casts_twice = re.search(r"cast\(.* as (var)?char\(\d+\)\).", expression)
    return bool(tests_quotient or casts_twice or " between " in expression)


def hides_a_value(expression: str, answer: Answer) -> bool:
    """Whether Hive may give a function around it another value than the one that it prints."""
    overflows = answer.type.startswith("decimal(38,") and re.match(r"b?round\(", expression)
    ends_in_nul = answer.type.startswith("char") and any("\0" in (text or "") for text in answer.rows)
    return bool(overflows or ends_in_nul)
