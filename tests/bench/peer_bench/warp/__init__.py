"""An interpreter for as much of sm_90 machine code as math functions use."""
