; The players' poses, the crowd and the ball for baseball.bas.

        include "install.asm"
        jp big                  ; 57344
        jp note                 ; 57347
        jp wait                 ; 57350
        jp pose                 ; 57353
        jp throw                ; 57356
        jp fly                  ; 57359
        jp crowd                ; 57362

SKY     equ 32                  ; the lines between which the ball is seen
GROUND  equ 155

setup   ld hl,(UDG)
        ld de,9*8
        add hl,de
        ex de,hl
        ld hl,scenery
        ld bc,fans-scenery
        ldir
        ret

; UDGs j to o
scenery db 18h,24h,42h,81h,81h,42h,24h,18h              ; an empty base
        db 18h,3Ch,7Eh,0FFh,0FFh,7Eh,3Ch,18h            ; a runner on base
        db 0,3Ch,7Eh,7Eh,7Eh,7Eh,3Ch,0                  ; a lamp
        db 0A5h,99h,99h,0A5h,0C3h,81h,0C3h,0A5h         ; its tower
        db 0FFh,0FFh,0,0,0,0,0,0                        ; the top of the wall
        db 0FFh,0FFh,7Eh,18h,0,0,0,0                    ; home plate
fans    db 0,18h,3Ch,3Ch,18h,7Eh,0FFh,0FFh              ; seated
        db 99h,0BDh,0BDh,5Ah,7Eh,3Ch,3Ch,3Ch            ; cheering

; FN u(n): puts a pose in UDGs a to i. The ball is rubbed out first, as it may be over the player.
pose    call hide
        call first
        ld de,72
        ld hl,poses-72
        ld b,a
        inc b
pose1   add hl,de
        djnz pose1
        ld ix,(UDG)
        ld e,16
        ld c,3
pose2   ld b,8
pose3   ld a,(hl)
        ld (ix+0),a
        inc hl
        ld a,(hl)
        ld (ix+8),a
        inc hl
        ld a,(hl)
        ld (ix+16),a
        inc hl
        inc ix
        djnz pose3
        add ix,de
        dec c
        jr nz,pose2
        ret

; FN c(n): the stand, with about n fans in 256 on their feet. Each keeps a color, taken from the ROM's bytes.
crowd   call hide
        call first
        ld (keen+1),a
        ld ix,1234h
        ld d,9
crowd1  ld e,31
crowd2  ld a,(seed)
        ld c,a
        add a,a
        add a,a
        add a,c
        add a,37
        ld (seed),a
        ld hl,fans
keen    cp 0
        jr nc,crowd3
        ld hl,fans+8
crowd3  ld a,(ix+0)
        inc ix
        add a,e
        and 7
        jr nz,crowd4
        inc a
crowd4  ld c,a
        call tile
        dec e
        jp p,crowd2
        inc d
        ld a,d
        cp 12
        jr nz,crowd1
        ret
seed    db 0

; FN t(x,y,dx,dy,g): starts the ball. Speeds and gravity are in 64ths of a pixel to a frame.
throw   call hide
        call first
        call times64
        ld (ball_x),hl
        call number
        call times64
        ld (ball_y),hl
        call number
        ld (ball_dx),hl
        call number
        ld (ball_dy),hl
        call number
        ld (gravity),hl
        ret

times64 ld b,6
times1  add hl,hl
        djnz times1
        ret

; USR: moves the ball on by one frame. Gives its x, or 0 once it has landed or left the screen.
fly     halt
        call hide
        ld hl,(ball_dy)
        ld de,(gravity)
        add hl,de
        ld (ball_dy),hl
        ld de,(ball_y)
        add hl,de
        ld (ball_y),hl
        ld c,0
        bit 7,h
        jr nz,fly1
        add hl,hl
        add hl,hl
        ld c,h
fly1    ld hl,(ball_x)
        ld de,(ball_dx)
        add hl,de
        ld (ball_x),hl
        ld a,h
        cp 62
        jr nc,gone
        add hl,hl
        add hl,hl
        ld l,h
        ld a,c
        cp GROUND
        jr nc,gone
        ld h,c
        push hl
        cp SKY
        jr c,fly2
        ld (shown),hl
        call flip
fly2    pop bc
        ld b,0
        ret
gone    ld bc,0
        ret

hide    ld hl,(shown)
        ld a,h
        or a
        ret z
        xor a
        ld (shown+1),a
; Inverts the ball's pixels at x = L, y = H.
flip    push hl
        ld a,h
        rrca
        rrca
        rrca
        and 31
        ld d,a
        ld a,l
        rrca
        rrca
        rrca
        and 31
        ld e,a
        call cell
        pop bc
        ld a,b
        and 7
        or h
        ld h,a
        ld a,c
        and 7
        inc a
        ld c,a
        ld ix,ball
flip1   ld d,(ix+0)
        ld e,0
        ld b,c
flip2   srl d
        rr e
        djnz flip2
        ld a,(hl)
        xor d
        ld (hl),a
        inc l
        ld a,(hl)
        xor e
        ld (hl),a
        dec l
        call down
        inc ix
        ld a,(ix+0)
        or a
        jr nz,flip1
        ret

ball    db 70h,0F8h,0F8h,0F8h,70h,0
shown   dw 0                    ; where it is drawn; y is 0 if nowhere
ball_x  dw 0
ball_y  dw 0
ball_dx dw 0
ball_dy dw 0
gravity dw 0

        include "screen.asm"
        include "kit.asm"
        include "baseball-art.asm"
finish
