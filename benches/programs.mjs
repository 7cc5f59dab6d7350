// The work that the machines are given.

export const BUSY_BASIC =
  "10 FOR i=0 TO 255: PLOT 0,0: DRAW OVER 1;i,175: PLOT i,88+80*SIN (i/20): PRINT AT 0,0;i: NEXT i: GO TO 10";

const THREE_TONES = `
1 CLEAR 32767: FOR i=1 TO 7: READ r,v: OUT 245,r: OUT 246,v: NEXT i
2 DATA 0,251,2,199,4,167,7,56,8,15,9,15,10,15
3 READ n: FOR a=32768 TO 32767+n: READ b: POKE a,b: NEXT a`;

/** The busy BASIC, while at each interrupt the border and an attribute in every row change, and so all 240 lines. */
export const EVERY_LINE = `${THREE_TONES}
4 REM LD A,81h; LD I,A; IM 2; RET. Then PUSH AF,BC,DE,HL; LD HL,581Fh; LD DE,32; LD B,24; INC (HL); LD A,(HL); ADD HL,DE; DJNZ; AND 7; OUT (FEh),A; POP all; JP 38h
5 DATA 35,62,129,237,71,237,94,201,245,197,213,229,33,31,88,17,32,0,6,24,52,126,25,16,251,230,7,211,254,225,209,193,241,195,56,0
6 POKE 33279,7: POKE 33280,128: RANDOMIZE USR 32768
${BUSY_BASIC}`;

/** The worst case: machine code steps all 768 attributes for ever, so that every pixel is redrawn in each frame. */
export const EVERY_CELL = `${THREE_TONES}
4 REM LD HL,5800h; INC (HL); INC HL; LD A,H; CP 5Bh; JR NZ,-7; JR -12
5 DATA 12,33,0,88,52,35,124,254,91,32,249,24,244
6 FOR i=0 TO 255 STEP 4: PLOT i,0: DRAW 255-2*i,175: NEXT i: RANDOMIZE USR 32768`;

export const BUSY_TS1000 = `
10 FOR I=0 TO 63
20 PLOT I,22+20*SIN (I/5)
30 PRINT AT 0,0;I
40 NEXT I
50 CLS
60 GOTO 10`;

/** A listing of about so many bytes, with strings, fractions and jumps. */
export function listingOf(bytes) {
  const lines = [];
  for (let size = 0, n = 1; size < bytes; n++) {
    const code = `${n} IF a<${n}.5 THEN PRINT AT 1,2; INK 3;"line ${n}": GO TO ${n + 1}`;
    lines.push(code);
    size += code.length + 1;
  }
  return lines.join("\n");
}
