"""The instructions that a warp issues for a one-call kernel, on everyday inputs."""

import math
import random
import struct
from collections import Counter
from collections.abc import Callable
from statistics import mean

from .functions import EVERYDAY
from .tools import BenchError
from .warp import lane, real
from .warp.kernel import Kernel

WARPS, LANES = 4, 32
# Where bank 0 holds the stack pointer, and the memory descriptor that the parameters follow.
STACK_POINTER, DESCRIPTOR = 0x28, 0x208
X, Y, K, STACK = 0x10000, 0x20000, 0x30000, 0x9000
POWER = 3
EPSILON = {"f": 2.0**-23, "d": 2.0**-52}
# Far more than any function errs by, and far less than a wrong path would give.
TOLERANCE = 8
NOT_IN_C: dict[str, Callable[[float], float]] = {
    "sinpi": lambda x: math.sin(math.pi * (x - round(x))) * (-1.0) ** round(x),
    "frexp": lambda x: math.frexp(x)[0],
    "ldexp": lambda x: math.ldexp(x, POWER),
}


def count(kernel: Kernel, name: str, gentype: str) -> float:
    """A warp issues an instruction as often as its busiest lane does."""
    kernel.write(STACK_POINTER, struct.pack("I", STACK))
    kernel.write(DESCRIPTOR, struct.pack("4Q", 0, X, Y, K))
    generator = random.Random(1)
    totals = []
    for _ in range(WARPS):
        warp: Counter[int] = Counter()
        for _ in range(LANES):
            inputs = [generator.uniform(*interval) for interval in EVERYDAY[name]]
            warp |= _checked_run(kernel, name, struct.Struct(gentype[0]), inputs)
        totals.append(warp.total())
    return mean(totals)


def _checked_run(
    kernel: Kernel, name: str, form: struct.Struct, inputs: list[float]
) -> Counter[int]:
    """A right answer shows that the interpreter took the right path."""
    inputs = [form.unpack(form.pack(each))[0] for each in inputs]
    for address, value in zip((X, Y), inputs, strict=False):
        kernel.write(address, form.pack(value))
    kernel.write(K, struct.pack("I", POWER))
    issued = lane.run(kernel)
    (got,) = form.unpack(kernel.read(X, form.size))
    wanted = NOT_IN_C[name](*inputs) if name in NOT_IN_C else real.call(name, 64, *inputs)
    # Beside its zeros, lgamma's error is absolute.
    scale = max(abs(wanted), name == "lgamma") * EPSILON[form.format]
    if not abs(got - wanted) <= TOLERANCE * scale:
        raise BenchError(f"the interpreter gives {got} for {name}{tuple(inputs)}, not {wanted}")
    return issued
