; Addresses in the display file, and letters twice the size.

; HL = the top line of the cell at row D, column E.
cell    ld a,d
        and 18h
        or 40h
        ld h,a
        ld a,d
        and 7
        rrca
        rrca
        rrca
        or e
        ld l,a
        ret

; Moves HL one line down.
down    inc h
        ld a,h
        and 7
        ret nz
        ld a,l
        add a,32
        ld l,a
        ret c
        ld a,h
        sub 8
        ld h,a
        ret

; Draws the eight pixels in A at HL, each as a square of four, and moves HL two lines down. Keeps BC and DE.
double  push bc
        push de
        ld c,a
        ld b,8
widen   rlc c
        rl e
        rl d
        rrc c
        rlc c
        rl e
        rl d
        djnz widen
        ld b,2
twice   ld (hl),d
        inc l
        ld (hl),e
        dec l
        call down
        djnz twice
        pop de
        pop bc
        ret

; HL = the eight bytes of character A in the ROM's font.
letter  ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        ld a,h
        add a,FONT/256
        ld h,a
        ret

; Writes E to register A of the sound chip, and adds one to A.
ay      out (AY_PICK),a
        push af
        ld a,e
        out (AY_DATA),a
        pop af
        inc a
        ret
