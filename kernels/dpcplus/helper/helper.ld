/* The helper opens bank 1. Its first 128 bytes lie under the chip's registers, where the 6502 has no use for them. */
flash = 0;
ram = 0x40000C00;

SECTIONS {
    .text 0xC00 : {
        KEEP(*(.entry))
        *(.text.entry)
        *(.text*)
        *(.rodata*)
        . = ALIGN(4);
        kernel = .;
    }
    .variables : { *(.data*) *(.bss*) }
    /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT((serve_request & ~1) == 0xC08, "emulators start the helper at $0C08")
ASSERT(SIZEOF(.variables) == 0, "the helper keeps its state in display RAM")
