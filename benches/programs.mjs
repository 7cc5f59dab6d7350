// The work that the machines are given.

export const BUSY_BASIC =
  "10 FOR i=0 TO 255: PLOT 0,0: DRAW OVER 1;i,175: PLOT i,88+80*SIN (i/20): PRINT AT 0,0;i: NEXT i: GO TO 10";

/** Three tones, and then machine code that steps every attribute for ever, so that every cell changes in each frame. */
export const EVERY_LINE = `
10 CLEAR 32767: FOR i=0 TO 255 STEP 4: PLOT i,0: DRAW 255-2*i,175: NEXT i
20 FOR i=1 TO 7: READ r,v: OUT 245,r: OUT 246,v: NEXT i
30 DATA 0,251,2,199,4,167,7,56,8,15,9,15,10,15
40 FOR a=32768 TO 32779: READ b: POKE a,b: NEXT a: RANDOMIZE USR 32768
50 REM LD HL,5800h; INC (HL); INC HL; LD A,H; CP 5Bh; JR NZ,-7; JR -12
60 DATA 33,0,88,52,35,124,254,91,32,249,24,244`;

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
