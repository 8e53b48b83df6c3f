"""The part of ec2experience.txt that is the student's own."""

WRITE_UP = "ec2experience.txt"
BEGINS = "   ---- Your verdict: type between these two lines. Later exports keep it. ----"
ENDS = "   ---- End of your verdict. ----"
UNANSWERED = "(unanswered)"


def framed(verdict: str) -> list[str]:
    return [BEGINS, verdict or UNANSWERED, ENDS]


def split(text: str) -> tuple[str, str]:
    """The file without its verdict, and the verdict."""
    before, begins, rest = text.partition(BEGINS)
    verdict, ends, after = rest.partition(ENDS)
    if not (begins and ends):
        return text, ""
    return before + after, verdict.replace(UNANSWERED, "").strip()
