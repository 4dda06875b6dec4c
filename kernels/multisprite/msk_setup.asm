; What start-up and the minikernels need of the multisprite kernel, whether it is ours or the
; program's own multisprite_kernel.asm.

    include "kernel_macros.h"

    mac KERNEL_SETUP
    jsr multisprite_setup
    endm
