; Scene two: times tables as string art, 512 pixels across. Point n on a circle is joined to point n x table.

CIRCLE_TOP equ 32
POINTS     equ 128

legends db 0,20,"P R I S M   5 1 2 x 1 9 2",0
        db 2,1,"Twice the dots of a Spectrum, and 64 columns of text to a row.",0
        db 21,4,"Each point on a circle is joined to a multiple of itself.",0
        db 23,17,"1 Color  2 Hi-res  SPACE stops",0
        db 255

table   db 2
; Port FF: hi-res in white on black, then in yellow on blue.
scheme  db 3Eh

lines   call enter
        ld ix,legends
        ld c,0
        call print
        ld a,(scheme)
        out (255),a
        xor 8
        ld (scheme),a
        xor a
        call figure
        ld a,16
        call figure
lines1  halt
        ld a,1
        call check
        jr lines1

; Draws the next table from column A.
figure  ld (column+1),a
        ld b,POINTS
figure1 push bc
        halt
        ld a,3
        call check
        ld a,b
        call point
        push de
        ld a,(table)
        ld c,a
        xor a
figure2 add a,b
        dec c
        jr nz,figure2
        call point
        pop hl
        call line
        pop bc
        djnz figure1
        ld a,(table)
        inc a
        cp 8
        jr nz,figure3
        ld a,2
figure3 ld (table),a
        ret

; E = x and D = y of point A. Pixels are twice as high as wide.
point   add a,a
        ld h,SINE/256
        ld l,a
        ld a,(hl)
        call inset
        add a,128
        ld e,a
        ld a,l
        add a,64
        ld l,a
        ld a,(hl)
        call inset
        sra a
        add a,CIRCLE_TOP+64
        ld d,a
        ret

; Takes a sixteenth off A, to leave a gap between the figures.
inset   ld c,a
        sra c
        sra c
        sra c
        sra c
        sub c
        ret

; Bresenham's line from x = E, y = D to x = L, y = H. The steps are written into the loop as INC and DEC.
line    ld b,1Ch                ; INC E
        ld a,l
        sub e
        jr nc,line1
        neg
        inc b
line1   ld l,a
        ld c,14h                ; INC D
        ld a,h
        sub d
        jr nc,line2
        neg
        inc c
line2   ld h,a
        cp l
        jr c,line3
        ld h,l
        ld l,a
        ld a,b
        ld b,c
        ld c,a
line3   ld a,b                  ; L is now the longer side, and B its step
        ld (always),a
        ld a,c
        ld (at_times),a
        ld a,h
        ld (shorter+1),a
        ld a,l
        ld (longer+1),a
        or a
        ret z
        ld b,a
        srl a
        ld c,a
line4   call plot
always  nop
        ld a,c
shorter sub 0
        jr nc,line5
longer  add a,0
at_times
        nop
line5   ld c,a
        djnz line4
        ret

; Sets the pixel at x = E, y = D. Odd bytes of a line are in the second display file.
plot    ld a,e
        and 7
        add a,LOW masks
        ld l,a
        adc a,HIGH masks
        sub l
        ld h,a
        ld a,(hl)
        push af
        ld a,d
        or a
        rra
        scf
        rra
        or a
        rra
        xor d
        and 11111000b
        xor d
        bit 3,e
        jr z,plot1
        or 20h
plot1   ld h,a
        ld a,d
        and 38h
        add a,a
        add a,a
        ld l,a
        ld a,e
        rrca
        rrca
        rrca
        rrca
        and 15
        or l
column  or 0
        ld l,a
        pop af
        or (hl)
        ld (hl),a
        ret

masks   db 128,64,32,16,8,4,2,1
