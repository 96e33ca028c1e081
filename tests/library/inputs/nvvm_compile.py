"""Usage: nvvm_compile.py LIBNVVM KERNEL.ll LIBDEVICE.bc [OPTION...]. Prints the PTX that NVIDIA's compiler makes."""

import ctypes
import sys
from pathlib import Path


def main(library: str, kernel: str, libdevice: str, *options: str) -> None:
    nvvm = ctypes.CDLL(library)
    program = ctypes.c_void_p()
    nvvm.nvvmCreateProgram(ctypes.byref(program))
    for add, path in [
        (nvvm.nvvmAddModuleToProgram, kernel),
        (nvvm.nvvmLazyAddModuleToProgram, libdevice),
    ]:
        module = Path(path).read_bytes()
        add(program, module, ctypes.c_size_t(len(module)), path.encode())
    arguments = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))
    has_failed = nvvm.nvvmCompileProgram(program, len(options), arguments) != 0

    product = "nvvmGetProgramLog" if has_failed else "nvvmGetCompiledResult"
    size = ctypes.c_size_t()
    nvvm[f"{product}Size"](program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value)
    nvvm[product](program, text)
    print(text.value.decode())
    sys.exit(has_failed)


if __name__ == "__main__":
    main(*sys.argv[1:])
