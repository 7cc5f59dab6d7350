; The tune, played from the frame interrupt: melody on A, chords on B, bass and drums on C.

STEP    equ 7                   ; frames to a sixteenth note

; A note is 16 x its octave above C2, plus its semitone. HOLD lets the last one ring on.
HOLD    equ 0FFh
C_      equ 0
D_      equ 2
E_      equ 4
F_      equ 5
G_      equ 7
GS      equ 8
A_      equ 9
B_      equ 11
O3      equ 16
O4      equ 32
O5      equ 48

; Eight eighth notes to a bar.
melody  db O4+E_,HOLD,O4+A_,HOLD,O4+B_,O5+C_,O4+B_,O4+A_
        db O5+C_,HOLD,HOLD,O4+A_,O4+F_,HOLD,O4+A_,O5+C_
        db O4+G_,HOLD,O4+E_,O4+G_,O5+C_,HOLD,O5+D_,O5+E_
        db O5+D_,HOLD,HOLD,O4+B_,O4+G_,HOLD,HOLD,HOLD
        db O4+F_,HOLD,O4+A_,O5+D_,O5+F_,HOLD,O5+E_,O5+D_
        db O5+E_,HOLD,O5+C_,O4+A_,O4+E_,HOLD,O4+A_,O4+B_
        db O5+C_,HOLD,O4+A_,O5+C_,O5+D_,O5+C_,O4+B_,O4+A_
        db O4+B_,HOLD,O4+GS,HOLD,O4+E_,HOLD,HOLD,HOLD
        db O5+A_,HOLD,HOLD,O5+G_,O5+E_,HOLD,O5+C_,O5+E_
        db O5+F_,HOLD,HOLD,O5+E_,O5+C_,HOLD,O4+A_,O5+C_
        db O5+E_,O5+G_,O5+E_,O5+C_,O4+G_,HOLD,O5+C_,O5+E_
        db O5+D_,HOLD,O5+G_,HOLD,O5+D_,O5+C_,O4+B_,HOLD
        db O4+A_,HOLD,O5+D_,O5+E_,O5+F_,HOLD,O5+A_,HOLD
        db O5+E_,HOLD,HOLD,O5+D_,O5+C_,HOLD,O4+A_,HOLD
        db O4+F_,O4+A_,O5+C_,O5+F_,O5+E_,HOLD,O5+D_,O5+C_
        db O4+B_,HOLD,HOLD,O4+GS,O4+B_,HOLD,HOLD,HOLD

; Four notes to a bar, from the root up.
chords  db O3+A_,O4+C_,O4+E_,O4+A_
        db O3+F_,O3+A_,O4+C_,O4+F_
        db O3+C_,O3+G_,O4+C_,O4+E_
        db O3+G_,O3+B_,O4+D_,O4+G_
        db O3+D_,O3+A_,O4+D_,O4+F_
        db O3+A_,O4+C_,O4+E_,O4+A_
        db O3+F_,O3+A_,O4+C_,O4+F_
        db O3+E_,O3+GS,O3+B_,O4+E_

; 110250 / frequency, from C2 up.
periods dw 1686,1591,1502,1417,1338,1263,1192,1125,1062,1002,946,893

tick    db 0                    ; frames into the step
beat    db 0                    ; steps into the tune
ringing db 0                    ; frames since the melody's note began
sung    db O4

; Sets the tone in registers C and C + 1 to note A.
tone    push af
        and 15
        add a,a
        ld e,a
        ld d,0
        ld hl,periods
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop af
tone1   sub 16
        jr c,tone2
        srl d
        rr e
        jr tone1
tone2   ld a,c
        call ay
        ld e,d
        jp ay

; A = the entry A places on from HL.
entry   ld e,a
        ld d,0
        add hl,de
        ld a,(hl)
        ret

music   ld a,(beat)
        ld b,a
        ld a,(tick)
        or a
        jr nz,music1
        ld a,b
        srl a
        jr c,music1
        ld hl,melody
        call entry
        cp HOLD
        jr z,music1
        ld (sung),a
        xor a
        ld (ringing),a
music1  ld a,(sung)
        ld c,0
        call tone
        ld hl,ringing
        inc (hl)
        ld a,(hl)
        rrca
        rrca
        rrca
        and 31
        cpl
        add a,14
        ld e,a
        ld a,8
        call ay

        ld a,b                  ; the chord, one note to a step
        rrca
        rrca
        and 00011100b
        push af
        xor b
        and 00011100b
        xor b
        and 31
        ld hl,chords
        call entry
        ld c,2
        call tone
        ld a,(tick)
        cpl
        add a,12
        ld e,a
        ld a,9
        call ay

        pop af                  ; its root, an octave down on the beat
        ld hl,chords
        call entry
        bit 1,b
        jr nz,music2
        sub 16
music2  ld c,4
        call tone
        ld a,(tick)
        bit 0,b
        jr z,music3
        add a,STEP
music3  ld d,a                  ; frames into the eighth note
        srl a
        cpl
        add a,14
        ld e,a
        ld a,10
        call ay

        ld a,b                  ; a snare on beats two and four, and a tick on each other eighth
        and 7
        cp 4
        ld hl,5*256+12
        jr z,music4
        ld hl,1*256+1
music4  ld a,6
        ld e,l
        call ay
        ld e,00111000b
        ld a,d
        cp h
        jr nc,music5
        ld e,00011100b
music5  ld a,7
        call ay

        ld hl,tick
        inc (hl)
        ld a,(hl)
        sub STEP
        ret nz
        ld (hl),a
        inc hl
        inc (hl)
        ret
