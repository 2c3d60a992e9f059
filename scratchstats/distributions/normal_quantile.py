"""Normal quantiles for a whole array at once, as Q-Q plots and random samples need them.

Searching for each would be slow. Wichura (1988, Applied Statistics algorithm AS 241) fitted ratios
of polynomials that are right to 16 digits: one for the centre, in the distance of the area from ½,
and two for the tails, in √(−ln area), against which z is nearly a straight line.
"""

import numpy as np

from scratchstats.tracing import Column

# Wichura's coefficients, as (numerator, denominator), from the 7th power down to the constant.
_CENTRE = (
    (2509.0809287301227, 5226.495278852854),
    (33430.57558358813, 28729.085735721943),
    (67265.7709270087, 39307.89580009271),
    (45921.95393154987, 21213.794301586597),
    (13731.69376550946, 5394.196021424751),
    (1971.5909503065513, 687.1870074920579),
    (133.14166789178438, 42.31333070160091),
    (3.3871328727963665, 1.0),
)
_TAIL = (
    (0.0007745450142783414, 1.0507500716444169e-09),
    (0.022723844989269184, 0.0005475938084995345),
    (0.2417807251774506, 0.015198666563616457),
    (1.2704582524523684, 0.14810397642748008),
    (3.6478483247632045, 0.6897673349851),
    (5.769497221460691, 1.6763848301838038),
    (4.630337846156546, 2.053191626637759),
    (1.4234371107496835, 1.0),
)
_FAR_TAIL = (
    (2.0103343992922881e-07, 2.0442631033899397e-15),
    (2.7115555687434876e-05, 1.421511758316446e-07),
    (0.0012426609473880784, 1.8463183175100548e-05),
    (0.026532189526576124, 0.0007868691311456133),
    (0.29656057182850487, 0.014875361290850615),
    (1.7848265399172913, 0.1369298809227358),
    (5.463784911164114, 0.599832206555888),
    (6.657904643501103, 1.0),
)


def normal_quantiles(lower: Column, upper: Column) -> Column:
    """Return each z that has these areas below and above it."""
    tail = np.minimum(lower, upper)
    size = np.piecewise(tail, [tail >= 0.075, tail == 0], [_near_centre, np.inf, _in_tail])
    return np.where(lower < upper, -size, size)


def _near_centre(tail: Column) -> Column:
    q = 0.5 - tail
    return _ratio(_CENTRE, 0.180625 - q * q, times=q)


def _in_tail(tail: Column) -> Column:
    r = np.sqrt(-np.log(tail))
    return np.where(r <= 5, _ratio(_TAIL, r - 1.6), _ratio(_FAR_TAIL, r - 5))


def _ratio(
    coefficients: tuple[tuple[float, float], ...], r: Column, times: Column | float = 1.0
) -> Column:
    """Return a multiple of the ratio of two polynomials in r, each by Horner's rule."""
    top, bottom = np.zeros_like(r), np.zeros_like(r)
    for above, below in coefficients:
        top *= r
        top += above
        bottom *= r
        bottom += below
    return times * top / bottom
