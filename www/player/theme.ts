import { css } from "lit";

/** What every part of the player shares. The colours come from the element's own styles. */
export const theme = css`
*,::before,::after{box-sizing:border-box}
[hidden]{display:none!important}
button,input,select{font:inherit;color:inherit}
button{border:0;padding:0;background:none;cursor:pointer;touch-action:manipulation}
:disabled{opacity:.45;cursor:default}
:focus-visible{outline:2px solid var(--ring);outline-offset:1px}
a,.link{color:var(--ring);text-decoration:underline}
.icon{flex:none;width:18px;height:18px;fill:none;stroke:currentColor;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}
.button{display:inline-flex;align-items:center;justify-content:center;gap:6px;min-height:var(--target);padding:0 12px;border-radius:6px;background:#383b43;color:var(--text);font-weight:500;text-decoration:none;white-space:nowrap}
.button.main{background:var(--key);color:var(--legend);font-weight:600}
.row{display:flex;flex-wrap:wrap;align-items:center;gap:8px}
.unseen{position:absolute;width:1px;height:1px;margin:0;overflow:hidden;clip-path:inset(50%)}
@media (hover:hover){.button:hover:not(:disabled){filter:brightness(1.2)}}
`;
