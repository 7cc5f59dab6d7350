import { css } from "lit";

/** What the library's elements share. They may stand outside the player, so they bring their own colours. */
export const look = css`
:host{display:block;color:#eceef0;--panel:#212328;--raised:#383b43;--quiet:#a4a9b0;--ring:#8ab4ff}
*{box-sizing:border-box}
:host([hidden]),[hidden]{display:none!important}
:focus-visible{outline:2px solid var(--ring);outline-offset:1px}
a{color:inherit;text-decoration:none}
ul{margin:0;padding:0;list-style:none}
p{margin:0}
input,select,textarea,button{min-width:0;min-height:44px;padding:0 12px;border:1px solid #6b7078;border-radius:6px;background:var(--panel);color:inherit;font:inherit;font-size:max(1em,16px)}
::placeholder{color:var(--quiet)}
button{border:0;background:var(--raised);font-size:inherit;font-weight:500;cursor:pointer}
small,.quiet{color:var(--quiet)}
.cut{display:block;overflow:hidden;text-overflow:ellipsis;white-space:nowrap}
`;
