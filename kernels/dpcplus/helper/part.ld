/* A part that a game may leave out. It must run at any address that is a multiple of 4, so it can have no tables. */
flash = 0;
ram = 0x40000C00;

SECTIONS {
    .text 0 : {
        *(.text.entry)
        *(.text*)
        . = ALIGN(4);
    }
    .variables : { *(.rodata*) *(.data*) *(.bss*) }
    /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.variables) == 0, "a part has nothing but code")
