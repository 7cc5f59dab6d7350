; Draws the cards and the cursor for pairs.bas.

        include "install.asm"
        jp big                  ; 57344
        jp note                 ; 57347
        jp wait                 ; 57350
        jp card                 ; 57353
        jp frame                ; 57356
setup   ret

; FN c(row,column,picture,paper): a card four cells square, one row of cells to a frame. Picture 0 is the back.
card    call place
        call number
        push de
        ld de,28
        ld hl,pictures-28
        ld b,a
        inc b
card1   add hl,de
        djnz card1
        ld de,inks
        ld bc,4
        ldir
        ld de,face+4
        ld c,24
        ldir
        pop de
        call number
        add a,a
        add a,a
        add a,a
        or 64
        ld (paper+1),a
        ld ix,face
        ld hl,inks
        ld b,4
card2   push bc
        push hl
        halt
        ld a,(hl)
paper   or 0
        ld c,a
        ld a,b
        and 2                   ; the first and last rows have corners, in the table's color
        ld a,c
        jr nz,card3
        and 0F8h
card3   push de
        ld b,c
        ld c,a
        call paint
        inc l
        ld (hl),b
        inc l
        ld (hl),b
        inc l
        ld (hl),c
        call cell
        ld b,4
card4   push hl
        inc l
        inc l
        ld a,(ix+0)
        call double
        pop hl
        ld a,(ix+1)
        call double
        inc ix
        inc ix
        djnz card4
        pop de
        inc d
        pop hl
        inc hl
        pop bc
        djnz card2
        ret

inks    ds 4
face    dw 8001h
        ds 28
        dw 8001h

; FN f(row,column,ink): the frame around a card. Ink 0 rubs it out.
frame   call place
        call number
        ld c,a
        dec d
        dec e
        ld ix,ring
frame1  ld a,c
        or a
        ld hl,FONT+8*' '
        jr z,frame2
        ld l,(ix+0)
        ld h,(ix+1)
frame2  ld b,(ix+4)
frame3  push bc
        push hl
        call tile
        pop hl
        pop bc
        ld a,d
        add a,(ix+2)
        ld d,a
        ld a,e
        add a,(ix+3)
        ld e,a
        djnz frame3
        push de
        ld de,5
        add ix,de
        pop de
        ld a,(ix+1)
        or a
        jr nz,frame1
        ret

; Clockwise: a tile, the step in rows and in columns, and how many.
run     macro shape,rows,columns,count
        dw shape
        db rows,columns,count
        endm
ring    run north_west,0,1,1
        run north,0,1,4
        run north_east,1,0,1
        run east,1,0,4
        run south_east,0,-1,1
        run south,0,-1,4
        run south_west,-1,0,1
        run west,-1,0,4
        dw 0

north_west db 0,0,0,07h,0Fh,1Fh,1Eh,1Ch
north      db 0,0,0,0FFh,0FFh,0FFh,0,0
north_east db 0,0,0,0E0h,0F0h,0F8h,78h,38h
east       ds 8,38h
south_east db 38h,78h,0F8h,0F0h,0E0h,0,0,0
south      db 0,0,0FFh,0FFh,0FFh,0,0,0
south_west db 1Ch,1Eh,1Fh,0Fh,07h,0,0,0
west       ds 8,1Ch

        include "screen.asm"
        include "kit.asm"
        include "pairs-art.asm"
finish
