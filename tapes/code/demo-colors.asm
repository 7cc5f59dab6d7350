; Scene one: a plasma in the mode that gives every line of a cell its own colors.

PLASMA_ROW   equ 6
PLASMA_LINES equ 112

; Ink and paper, mixed by a checkerboard of pixels.
mix     macro one,other
        db 64+one*8+other
        endm
shades  mix 0,1
        mix 1,1
        mix 1,3
        mix 3,3
        mix 3,2
        mix 2,2
        mix 2,6
        mix 6,6
        mix 6,7
        mix 7,7
        mix 7,5
        mix 5,5
        mix 5,4
        mix 5,5
        mix 5,1
        mix 1,1

; The title's inks, from line to line.
gleam   db 1,1,3,1,3,3,2,3,2,2,6,2,6,6,7,6,7,7,5,7,5,5,4,5,4,4,5,4,5,5,1,5

; A is the place in the palette. Each copy's ADD is given the step from the cell before.
one_cell
        add a,0
        ld l,a
        ld c,(hl)
        ex de,hl
        ld (hl),c
        inc l
        ex de,hl
CELL_SIZE equ $-one_cell

title   db "PRISM"
captions
        db 21,2,"8x1 color: two for every line",0
        db 23,2,"1 Color  2 Hi-res  SPACE stops",0
        db 255

colors  call enter
        ld hl,title
        ld e,1
colors1 ld a,(hl)
        push hl
        push de
        call huge
        pop de
        pop hl
        inc hl
        ld a,e
        add a,6
        ld e,a
        cp 31
        jr nz,colors1

        ld de,PLASMA_ROW*256
        call cell
        ld b,PLASMA_LINES
        ld c,55h
colors2 ld a,c
        call stripe
        rlc c
        djnz colors2

        ld ix,captions
        ld c,1
        call print
        ld de,21*256
        call cell
        set 5,h
        ld b,24
colors3 ld a,b
        cp 9
        ld a,7
        jr nc,colors4
        ld a,5
colors4 call stripe
        djnz colors3
        ld a,2
        out (255),a

paint   ld a,3
        call check
        ld hl,6000h
        ld a,(clock)
        rrca
        ld c,a
        ld b,40
paint1  push hl
        ld a,b
        add a,c
        and 31
        ld hl,gleam
        call entry
        pop hl
        call stripe
        djnz paint1

        ld a,(clock)            ; across: two waves that pass each other
        ld d,a
        add a,a
        neg
        ld e,a
        ld ix,UNROLL+1
        ld bc,32*256
paint2  call waves
        ld l,a
        sub c
        ld (ix+0),a
        ld c,l
        ld a,d
        add a,7
        ld d,a
        ld a,e
        add a,11
        ld e,a
        push de
        ld de,CELL_SIZE
        add ix,de
        pop de
        djnz paint2

        ld de,PLASMA_ROW*256    ; and down: two more
        call cell
        set 5,h
        ld a,(clock)
        ld (drift+1),a
        ld e,a
        add a,a
        ld d,a
        ld b,PLASMA_LINES
paint3  push de
        push hl
        call waves
drift   add a,0
        pop de
        push de
        ld h,PALETTE/256
        call UNROLL
        pop hl
        call down
        pop de
        dec d
        dec d
        inc e
        inc e
        inc e
        djnz paint3
        jr paint

; A = half of sine D, plus half of sine E.
waves   ld h,SINE/256
        ld l,d
        ld a,(hl)
        ld l,e
        ld l,(hl)
        sra a
        sra l
        add a,l
        ret

; Draws letter A at the top of column E: each pixel is six wide and six high, in bold.
huge    call letter
        inc hl
        push hl
        ld d,0
        call cell
        pop de
        ld b,6
huge1   push bc
        ld b,6
huge2   push bc
        push hl
        ld a,(de)
        ld c,a
        rrca
        or c
        push de
        ld d,a
        ld e,1                  ; collects pixels behind this marker
        ld c,8
huge3   ld b,6
huge4   ld a,d
        rla
        rl e
        jr nc,huge5
        ld (hl),e
        inc l
        ld e,1
huge5   djnz huge4
        sla d
        dec c
        jr nz,huge3
        pop de
        pop hl
        call down
        pop bc
        djnz huge2
        inc de
        pop bc
        djnz huge1
        ret
