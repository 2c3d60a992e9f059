"""Lines that are not `name = value`, but that students write all the time."""

import re

Statement = tuple[str, str]  # a label and its value

AT = "ŷ at x = "

_N = r"\d*\.?\d+"
_SIGNED = rf"[-+]?{_N}"
_VARIABLE = r"([xy])(?:\u0302|hat)?"
_BRACKET = rf"[*×]?\(([xy])([-+]{_N})\)"
_PREDICTION = r"(?:y\u0302|y-?hat|y)"


def statements_in_idiom(line: str) -> list[Statement] | None:
    """Return what a line states, or None if it is no idiom.

    >>> statements_in_idiom("y − 69 = 0.667(x − 68)")
    [('ybar', '69'), ('xbar', '68'), ('slope', '0.667')]
    """
    text = re.sub(r"\s", "", line.lower()).replace("−", "-").replace("ŷ", "y\u0302")
    if re.fullmatch(rf"{_VARIABLE}=(?:a\+bx|ax\+b|mx\+[bc])", text):
        return []
    if m := re.fullmatch(rf"{_VARIABLE}([-+]{_N})=({_SIGNED}){_BRACKET}", text):
        return _through_the_means(m[1], _negated(m[2]), m[3], m[4], _negated(m[5]))
    if m := re.fullmatch(rf"{_VARIABLE}=({_SIGNED})([-+]{_N}){_BRACKET}", text):
        return _through_the_means(m[1], m[2], m[3], m[4], _negated(m[5]))
    at = rf"(?:when|at|if|for)x=({_SIGNED})[,:]?(?:then)?{_PREDICTION}|{_PREDICTION}\(({_SIGNED})\)"
    if m := re.match(rf"(?:{at})[=≈]", text):
        return [(AT + (m[1] or m[2]), re.split("[=≈]", line)[-1].strip())]
    if m := re.fullmatch(rf"({_SIGNED})[<≤]([^<≤]+)[<≤]({_SIGNED})", text):
        return None if m[2].startswith("p") else [(f"CI for {m[2]}", f"({m[1]}, {m[3]})")]
    if m := re.fullmatch(rf"t\W?0?\.(?:025|975)(?:[,;]\d+)?\W?=([-+±]?{_N})", text):
        return [("t*", m[1])]
    return None


def _through_the_means(y: str, mean_y: str, slope: str, x: str, mean_x: str) -> list[Statement]:
    """Return the parts of y − ȳ = b(x − x̄), or of the same with x and y exchanged."""
    name = "slope" if y == "y" else "bxy"
    return [(f"{y}bar", mean_y), (f"{x}bar", mean_x), (name, slope.lstrip("+"))]


def _negated(number: str) -> str:
    return number[1:] if number[0] == "-" else f"-{number[1:]}"
