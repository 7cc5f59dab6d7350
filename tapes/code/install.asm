; The start of each 2068 program's machine code, none of which calls the ROM, so that it runs under the
; Spectrum's too. BASIC enters the copy in a REM with USR, which leaves that address in BC, and the copy moves
; itself to HOME. The including file supplies `setup` and `finish`.

HOME    equ 57344
FONT    equ 3C00h               ; the ROM's, less 32 characters
AY_PICK equ 245
AY_DATA equ 246

        org HOME-15
        ld hl,15
        add hl,bc
        ld de,HOME
        ld bc,finish-HOME
        ldir
        jp setup
