; Moves the cups for cups.bas. Each picture is made off the screen and then copied to it, so nothing flickers.

D_FILE  equ 16396
STAGE   equ 7800h               ; ROWS rows of 33 bytes, like the display file
TOP     equ 5                   ; the stage's first row on the screen
ROWS    equ 10
REST    equ 3                   ; a cup's top row on the stage, when it stands on the table

        org 16514
one     db 1                    ; 16514: a cup, from 1 to 3
other   db 0                    ; 16515: the cup to swap it with, or the cup that has the pea
delay   db 0                    ; 16516: how slowly they move
        jp swap                 ; 16517
        jp lift                 ; 16520
        jp lower                ; 16523

; Cup `one` goes behind and `other` in front, along an arc.
swap    call home
        ld a,(other)
        ld hl,one
        sub (hl)
        ld c,a                  ; cups are ten columns apart, so this is the step
        ld hl,arc
        ld b,10
swap1   push bc
        push hl
        ld a,(hl)
        ld (height),a
        ld hl,back
        ld a,(hl)
        add a,c
        ld (hl),a
        ld hl,front
        ld a,(hl)
        sub c
        ld (hl),a
        call clear
        ld a,(height)
        neg
        ld hl,back
        call cup
        xor a
        ld hl,still
        call cup
        ld a,(height)
        or a
        jr z,swap2
        ld a,1
swap2   ld hl,front
        call cup
        call show
        pop hl
        inc hl
        pop bc
        djnz swap1
        ret
arc     db 1,2,3,3,3,3,3,2,1,0

; Sets the columns: `back` is cup `one`, `front` is `other` and `still` is the third.
home    ld a,(one)
        ld c,a
        call column
        ld (back),a
        ld a,(other)
        add a,c
        ld c,a
        ld a,(other)
        call column
        ld (front),a
        ld a,6
        sub c
        call column
        ld (still),a
        ret

column  ld b,a
        ld a,-8
column1 add a,10
        djnz column1
        ret

lift    ld bc,0FFFFh            ; from -1, by -1
        jr move
lower   ld bc,0FE01h            ; from -2, by 1
move    ld e,3
move1   push de
        push bc
        call clear
        ld a,(other)
        call column
        add a,2
        ld e,a
        ld d,REST+4
        ld hl,pea
        call draw
        ld c,3
move2   ld a,c
        call column
        ld hl,still
        ld (hl),a
        ld a,(one)
        sub c
        ld a,0
        pop de
        push de
        jr nz,move3
        ld a,d
move3   push bc
        call cup
        pop bc
        dec c
        jr nz,move2
        call show
        pop bc
        ld a,b
        add a,c
        ld b,a
        pop de
        dec e
        jr nz,move1
        ret

; Draws a cup in the column at HL, A rows below where it rests.
cup     add a,REST
        ld d,a
        ld e,(hl)
        ld hl,shape
; Draws the rows at HL, each an indent, a length and its codes, at row D, column E of the stage.
draw    push hl
        ld hl,STAGE-33
        ld bc,33
        inc d
draw1   add hl,bc
        dec d
        jr nz,draw1
        add hl,de
        ex de,hl
        pop hl
draw2   ld a,(hl)
        inc a
        ret z
        push de
        ex de,hl
        dec a
        ld c,a
        add hl,bc
        ex de,hl
        inc hl
        ld c,(hl)
        inc hl
        ldir
        ex (sp),hl
        ld c,33
        add hl,bc
        ex de,hl
        pop hl
        jr draw2

clear   ld hl,STAGE
        xor a
        ld c,ROWS
clear1  dec c
        jr nz,clear2
        ld a,8                  ; the last row is the table
clear2  inc c
        ld b,8
clear3  rept 4
        ld (hl),a
        inc hl
        endm
        djnz clear3
        ld (hl),75h             ; the end of a row, whose own code would end this line in a listing
        inc (hl)
        inc hl
        dec c
        jr nz,clear1
        ret

show    ld hl,(D_FILE)
        ld de,TOP*33+1
        add hl,de
        ex de,hl
        ld hl,STAGE
        ld bc,ROWS*33
        ldir
        ld a,(delay)
        inc a
show1   djnz show1
        dec a
        jr nz,show1
        ret

height  db 0
back    db 0
front   db 0
still   db 0

shape   db 2,4,81h,80h,80h,82h
        db 2,4,80h,80h,80h,80h
        db 1,6,85h,80h,80h,80h,80h,05h
        db 1,6,85h,80h,80h,80h,80h,05h
        db 1,6,89h,89h,89h,89h,89h,89h
        db 1,6,80h,80h,80h,80h,80h,80h
        db 255
pea     db 1,2,81h,82h
        db 1,2,84h,07h
        db 255
