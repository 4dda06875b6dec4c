@ A Harmony's driver calls $0C00 in ARM state. Emulators start at $0C08, where serve_request is, in Thumb state.
    .section .entry, "ax", %progbits
    .arm
    add r0, pc, #1
    bx r0
