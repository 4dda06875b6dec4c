@ The two loops in which the helper spends most of its time. Compiled for the ARM7TDMI they take twice as long.
    .syntax unified
    .thumb

@ void fill_words(void* start, size_t size, uint8_t value)
    .section .text.fill_words, "ax", %progbits
    .global fill_words
    .thumb_func
fill_words:
    push {r4, r5}
    lsls r3, r2, #8
    orrs r2, r3
    lsls r3, r2, #16
    orrs r2, r3
    movs r3, r2
    movs r4, r2
    movs r5, r2
    adds r1, r0
    subs r1, #16
1:  stmia r0!, {r2-r5}
    cmp r0, r1
    blo 1b
    stmia r1!, {r2-r5}          @ the last 16 bytes, which may overlap those before
    pop {r4, r5}
    bx lr

@ void copy_rows(uint8_t* to, const uint8_t* from, int count, unsigned mask)
    .section .text.copy_rows, "ax", %progbits
    .global copy_rows
    .thumb_func
copy_rows:
    mov r12, r4
    b 2f
1:  ldrb r4, [r1, r2]
    ands r4, r3
    strb r4, [r0, r2]
2:  subs r2, #1
    bpl 1b
    mov r4, r12
    bx lr
