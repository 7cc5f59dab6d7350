; The two scenes of demo.bas. Each runs until a key is pressed or its time is up.
;
; Both need the second display file at 6000h, where the 2068 keeps its stack and both ROMs keep the program. So a
; scene copies all that aside, points PROG and VARS at the copy, and puts it back when it ends.

        include "install.asm"
        jp colors               ; 57344
        jp lines                ; 57347

LAST_K  equ 23560
VARS    equ 23627
PROG    equ 23635
E_LINE  equ 23641
LOWEST  equ 5CB6h               ; from here, KEPT bytes are copied to ASIDE
KEPT    equ 2800h
ASIDE   equ 0A000h
SINE    equ 0D000h              ; 256 values from -127 to 127
PALETTE equ 0D100h              ; 256 attributes, and one more
UNROLL  equ 0D300h              ; the code that paints one line
STACK   equ 0DF00h
VECTORS equ 0FE00h
HANDLER equ 0FDFDh

setup   ld hl,VECTORS
        ld de,VECTORS+1
        ld bc,256
        ld (hl),HANDLER/256
        ldir
        ld a,0C3h
        ld (HANDLER),a
        ld hl,frame
        ld (HANDLER+1),hl

        ld hl,quarter           ; the sine, from its first quarter
        ld d,SINE/256
        ld c,0
setup1  ld e,c
        call mirror
        ld a,128
        sub c
        ld e,a
        call mirror
        inc hl
        inc c
        ld a,c
        cp 65
        jr nz,setup1

        ld hl,shades            ; each shade, sixteen times
        ld de,PALETTE
setup2  ld a,(hl)
        inc hl
        ld b,16
setup3  ld (de),a
        inc e
        djnz setup3
        inc e
        dec e
        jr nz,setup2

        ld de,UNROLL
        ld a,32
setup4  ld hl,one_cell
        ld bc,CELL_SIZE
        ldir
        dec a
        jr nz,setup4
        ld a,0C9h
        ld (de),a
        ret

mirror  ld a,(hl)
        ld (de),a
        neg
        ld b,a
        ld a,e
        xor 128
        ld e,a
        ld a,b
        ld (de),a
        ret

; The music plays on while BASIC picks the next scene, and stops if none comes.
frame   push af
        push bc
        push de
        push hl
        call music
        ld hl,(clock)
        inc hl
        ld (clock),hl
        ld hl,grace
        ld a,(hl)
        or a
        jr z,frame1
        dec (hl)
        jr nz,frame1
        ld a,7
        ld e,00111111b
        call ay
        ld e,0
        call ay
        call ay
        call ay
        ld a,3Fh
        ld i,a
        im 1
frame1  pop hl
        pop de
        pop bc
        pop af
        jp 38h
clock   dw 0
grace   db 0

; Called first by a scene, which ends by jumping to `leave`.
enter   di
        pop ix
        ld (leave1+1),sp
        ld sp,STACK
        ld a,VECTORS/256
        ld i,a
        im 2
        ld hl,0
        ld (clock),hl
        xor a
        ld (grace),a
        ei
        ld hl,LOWEST
        ld de,ASIDE
        ld bc,KEPT
        ldir
        ld de,ASIDE-LOWEST
        call repoint
        ld h,60h
        call wipe
        jp (ix)

leave   halt
        xor a
        out (255),a
        ld h,40h
        call wipe
        ld hl,ASIDE
        ld de,LOWEST
        ld bc,KEPT
        ldir
        ld de,LOWEST-ASIDE
        call repoint
        ld a,30
        ld (grace),a
leave1  ld sp,0
        ret

repoint ld hl,(PROG)
        add hl,de
        ld (PROG),hl
        ld hl,(VARS)
        add hl,de
        ld (VARS),hl
        ld hl,(E_LINE)
        add hl,de
        ld (E_LINE),hl
        ret

; Clears the display file whose high byte is H.
wipe    ld l,0
        ld d,h
        ld e,1
        ld bc,6143
        ld (hl),l
        ldir
        ret

; Leaves if a key is down or the clock has passed A x 256 frames.
check   ld hl,clock+1
        cp (hl)
        jr c,leave
        ld a,(LAST_K)
        or a
        ret z
        jr leave

; Prints the texts at IX: row, column of 64, letters, 0; and so on to a row of 255. With C = 1 every letter is in
; the first display file, 32 to a row.
print   ld d,(ix+0)
        ld b,(ix+1)
        inc d
        ret z
        dec d
        inc ix
print1  inc ix
        ld a,(ix+0)
        or a
        jr nz,print2
        inc ix
        jr print
print2  push de
        push bc
        call letter
        push hl
        ld e,b
        srl e
        call cell
        bit 0,b
        jr z,print3
        set 5,h
print3  pop de
        ld b,8
print4  ld a,(de)
        ld (hl),a
        inc de
        inc h
        djnz print4
        pop bc
        pop de
        ld a,b
        add a,c
        inc a
        ld b,a
        jr print1

; Gives the line at HL the attribute A, and moves HL down.
stripe  push hl
        push bc
        ld b,16
stripe1 ld (hl),a
        inc l
        ld (hl),a
        inc l
        djnz stripe1
        pop bc
        pop hl
        jp down

        include "demo-colors.asm"
        include "demo-lines.asm"
        include "demo-music.asm"
        include "screen.asm"

quarter db 0,3,6,9,12,16,19,22,25,28,31,34,37,40,43,46,49,51,54,57,60,63
        db 65,68,71,73,76,78,81,83,85,88,90,92,94,96,98,100,102,104,106,107,109,111
        db 112,113,115,116,117,118,120,121,122,122,123,124,125,125,126,126,126,127,127,127,127
finish
