"""The differences that remain. docs/compatibility.md tells users of each."""

import re

from conformance.answers import Answer
from harness.rows import to_json

NUMBER = r"(tinyint|smallint|int|bigint|float|double|decimal\S*)"
TIME = r"(date|timestamp|timestamp with local time zone)"


def known_difference(expression: str, got: Answer, want: Answer) -> str:
    """Which of them explains that two answers differ; empty if none does."""
    if re.match(rf"cannot compare ({NUMBER} with {TIME}|{TIME} with {NUMBER}|.*interval_)", got.error):
        return "compare a number with a time, or an interval with another type, which the language forbids"
    if "takes an array of scalars" in got.error:
        return "give nested values to a function for scalars"
    if got.type != want.type:
        return ""
    if re.search(r"<.*(binary|interval|local time zone)", got.type):
        return "agree in type, and hold values in a collection that Hive prints without quotes"
    if re.match(r"array_(union|intersect|except)\((.*str_to_map.*|(\w+), \3\))", expression):
        return "compare the elements of arrays by their Java class or address"
    if got.type.startswith("decimal(38,") and re.match(r"(sum|avg|regr_avg[xy])\(.*\b[wz]\b", expression):
        return "add up decimals past 38 digits, where Hive's sum depends on the order of the rows"
    if re.search(r".(upper|lower|[ul]case|concat|mask\w*)\(", expression) and unpadded(got) == unpadded(want):
        return "differ in the blanks after a char that a function left unpadded"
    if got.type == "boolean" and "cast('ab' as char(4))" in expression and "if(id < 10" in expression:
        return "test a char constant against a choice, where Hive's planner drops its blanks"
    return ""


def misleads_planner(expression: str) -> bool:
    """Whether it has a form that Hive's planner is known to rewrite wrongly."""
    tests_quotient = re.search(r"coalesce\(| is (not )?null", expression) and re.search(r" / |\b[wz]\b", expression)
    casts_twice = re.search(r"cast\(.* as (var)?char\(\d+\)\).", expression)
    return bool(tests_quotient or casts_twice or " between " in expression)


def unpadded(answer: Answer) -> str:
    printed = to_json(answer.rows)
    return re.sub(' +"', '"', printed) if re.search(r"\bchar", answer.type) else printed


def hides_a_value(expression: str, answer: Answer) -> bool:
    """Whether Hive may give a function around it another value than the one that it prints."""
    overflows = answer.type.startswith("decimal(38,") and re.match(r"b?round\(", expression)
    ends_in_nul = answer.type.startswith("char") and any("\0" in (text or "") for text in answer.rows)
    return bool(overflows or ends_in_nul)
