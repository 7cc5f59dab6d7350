; What the games share. BASIC calls these through DEF FN, whose arguments they read in place.

UDG     equ 23675
DEFADD  equ 23563

; Moves IX past the next argument's five bytes.
slot    ld a,(ix+0)
        inc ix
        cp 14
        jr nz,slot
        push de
        ld de,5
        add ix,de
        pop de
        ret

; HL, and A, = the next argument as a whole number. One that is negative must be whole already.
first   ld ix,(DEFADD)
number  call slot
        ld l,(ix-3)
        ld h,(ix-2)
        ld a,(ix-5)
        or a
        jr z,whole
        ld h,(ix-4)
        set 7,h
halve   cp 144
        jr nc,whole
        srl h
        rr l
        inc a
        jr halve
whole   ld a,l
        ret

; D and E = the first two arguments, a row and a column.
place   call first
        ld d,a
        call number
        ld e,a
        ret

; Gives the cell at row D, column E the colors in C.
paint   call cell
        ld a,h
        rrca
        rrca
        rrca
        and 3
        or 58h
        ld h,a
        ld (hl),c
        ret

; Draws the eight bytes at HL in the cell at row D, column E, in the colors in C.
tile    push de
        push hl
        call paint
        call cell
        pop de
        ld b,8
tile1   ld a,(de)
        ld (hl),a
        inc de
        inc h
        djnz tile1
        pop de
        ret

; FN b(row,column,colors,text$): big bold letters and big UDGs. CHR$ 13 starts the next row.
big     call place
        call number
        ld c,a
        call slot
        ld b,(ix-2)
        ld l,(ix-4)
        ld h,(ix-3)
        ld a,e
        ld (margin+1),a
        inc b
        jr big3
big1    ld a,(hl)
        inc hl
        cp 13
        jr nz,big2
margin  ld e,0
        inc d
        inc d
        jr big3
big2    push hl
        push bc
        call glyph
        pop bc
        pop hl
        inc e
        inc e
big3    djnz big1
        ret

glyph   push de
        push af
        call paint
        inc e
        call paint
        inc d
        call paint
        dec e
        call paint
        dec d
        pop af
        ld c,0FFh               ; which pixels are thickened
        cp 144
        jr nc,glyph1
        cp 'A'
        jr nc,glyph0
        ld c,0                  ; a bold nought would fill in
glyph0  call letter
        jr glyph2
glyph1  sub 144
        add a,a
        add a,a
        add a,a
        ld c,a
        ld b,0
        ld hl,(UDG)
        add hl,bc
        ld c,b
glyph2  push hl
        call cell
        pop de
        ld b,8
glyph3  ld a,(de)
        rrca
        and c
        ex de,hl
        or (hl)
        inc hl
        ex de,hl
        call double
        djnz glyph3
        pop de
        ret

; FN n(period,length): a note that dies away by itself. A period under 32 is noise.
note    call first
        ld d,00111100b          ; tones A and B
        ld a,h
        or a
        jr nz,note1
        ld a,l
        cp 32
        jr nc,note1
        ld d,00100111b          ; noise on A and B
note1   xor a
        ld e,l
        call ay
        ld e,h
        call ay
        add hl,hl               ; an octave lower
        ld e,l
        call ay
        ld e,h
        call ay
        ld a,6
        srl l
        ld e,l
        call ay
        ld e,d
        call ay
        ld e,16                 ; both follow the envelope
        call ay
        call ay
        call number
        ld a,12
        ld e,l
        call ay
        ld e,0
        jp ay

; FN w(frames): unlike PAUSE, a key neither cuts it short nor is lost.
wait    call first
        ld b,a
wait1   halt
        djnz wait1
        ret
