; The start of the graphics bank, which the cartridge copies to display RAM at power-on.
;
; A waveform is 32 samples, at 32 times its number in dpc_sounds.h. AMPLITUDE adds three voices, so
; samples go up to 5 to fit AUDV0; the noise is for one voice alone. Waveform 0, where the voices
; start, is silent too.

;;; section wg_waveforms keep at $7000
wg_waveforms
    ifnconst wg_waveforms_unused        ; which the compiler defines
    ds 128, 0
; SOUND_OFF
    ds 32, 0
; SINE_WAVE: 2.5 + 2.5 sin
    .byte 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 4, 4, 4, 3, 3
    .byte 2, 2, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2
    ds 32, 0
; TRIANGLE_WAVE: up, then down
    .byte 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5
    .byte 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 1, 1, 1, 0, 0, 0
; SAWTOOTH_WAVE: up, then a drop
    .byte 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2
    .byte 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5
; SQUARE_WAVE_VOL5
    ds 16, 0
    ds 16, 5
; SQUARE_WAVE_VOL4
    ds 16, 0
    ds 16, 4
; SQUARE_WAVE_VOL3
    ds 16, 0
    ds 16, 3
; NOISE_WAVE: from an 8-bit shift register
    .byte 7, 4, 10, 3, 0, 3, 9, 12, 14, 4, 0, 5, 11, 5, 3, 13
    .byte 0, 15, 13, 14, 5, 7, 1, 1, 6, 3, 14, 9, 3, 3, 10, 5

; The first request that start-up sends to the ARM helper: see KERNEL_SETUP.
    ds FETCHER_BEGIN - $D000 - (* - wg_waveforms), 0
    .byte WG_POWER_ON, 0, 0, 0
    endif
