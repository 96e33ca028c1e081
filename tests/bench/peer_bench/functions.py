"""The functions that are measured, and their inputs."""

from dataclasses import dataclass

Interval = tuple[float, float]


@dataclass(frozen=True)
class Timed:
    """A function of the timed set."""

    # The suffix of SLEEF's fastest variant within OpenCL's limit: u35 errs by up to 3.5 ulp.
    sleef: str
    # One interval for each argument.
    everyday: tuple[Interval, ...]
    # Wide-range inputs are all the finite numbers in this interval for the first argument.
    domain: Interval = (-float("inf"), float("inf"))


UNIT = (-1.0, 1.0)
TEN = (-10.0, 10.0)
POSITIVE = (0.0, float("inf"))
# Past overflow, libclc's sinh and cosh can crash on the host.
HYPERBOLIC = (-711.0, 711.0)

TIMED = {
    "acos": Timed("u35", (UNIT,), UNIT),
    "asin": Timed("u35", (UNIT,), UNIT),
    "atan": Timed("u35", (TEN,)),
    "atan2": Timed("u35", (TEN, TEN)),
    "cbrt": Timed("u10", ((-1000, 1000),)),
    "cos": Timed("u35", (TEN,)),
    "cosh": Timed("u35", (TEN,), HYPERBOLIC),
    "erf": Timed("u10", ((-4, 4),)),
    "erfc": Timed("u15", ((-4, 8),)),
    "exp": Timed("u10", (TEN,)),
    "exp2": Timed("u10", (TEN,)),
    "exp10": Timed("u10", (TEN,)),
    "expm1": Timed("u10", (TEN,)),
    "fmod": Timed("", ((-1000, 1000), (0.1, 10))),
    "hypot": Timed("u35", ((-100, 100), (-100, 100))),
    "lgamma": Timed("u10", ((0.1, 30),)),
    "log": Timed("u10", ((0.001, 1000),), POSITIVE),
    "log2": Timed("u10", ((0.001, 1000),), POSITIVE),
    "log10": Timed("u10", ((0.001, 1000),), POSITIVE),
    "log1p": Timed("u10", ((-0.9, 10),), (-1, float("inf"))),
    "pow": Timed("u10", ((0.01, 100), TEN), POSITIVE),
    "sin": Timed("u35", (TEN,)),
    "sinh": Timed("u35", (TEN,), HYPERBOLIC),
    "sinpi": Timed("u05", (TEN,)),
    "tan": Timed("u35", (TEN,)),
    "tanh": Timed("u35", ((-5, 5),)),
    "tgamma": Timed("u10", ((0.1, 30),)),
}

EVERYDAY = {
    **{name: timed.everyday for name, timed in TIMED.items()},
    **dict.fromkeys(("frexp", "ldexp", "sqrt"), TIMED["log"].everyday),
}

# What a kernel passes to each function whose instructions are counted.
ARGUMENTS = {
    **{name: ", ".join(["x[i]", "y[i]"][: len(timed.everyday)]) for name, timed in TIMED.items()},
    "frexp": "x[i], &power",
    "ldexp": "x[i], k[i]",
    "sqrt": "x[i]",
}
