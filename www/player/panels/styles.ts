import { css } from "lit";

/** Shared by the panels. */
export const styles = css`
h2{margin:20px 0 8px;color:var(--quiet);font-size:11px;font-weight:600;letter-spacing:.07em;text-transform:uppercase;overflow-wrap:anywhere}
h2:first-child{margin-top:0}
p{margin:8px 0;overflow-wrap:anywhere}
small,.quiet{color:var(--quiet);font-size:13px}
.warning{padding-left:10px;border-left:3px solid #f0a81c}
pre{margin:0;padding:10px;border-radius:6px;background:var(--room);font:12px/1.45 ui-monospace,monospace;white-space:pre-wrap;overflow-wrap:anywhere}
select,input[type=text],input[type=search]{min-width:0;height:var(--target);padding:0 8px;border:1px solid #6b7078;border-radius:6px;background:var(--room)}
input::placeholder{color:var(--quiet)}
input{accent-color:var(--ring)}
@media (pointer:coarse){select,input{font-size:16px}}
.row+.field{margin-top:6px}
.grow{flex:1}
.field{display:flex;align-items:center;justify-content:space-between;gap:12px;min-height:calc(var(--target) + 6px);padding:3px 0}
.field small{display:block}
.field select,.field input[type=range]{flex:none;width:55%}
.field input[type=checkbox]{flex:none;width:20px;height:20px;margin:0}
.list{margin:8px 0;padding:0;border-radius:6px;background:var(--room);list-style:none}
.list li+li{border-top:1px solid var(--panel)}
.item{display:flex;align-items:center;gap:10px;width:100%;min-height:var(--target);padding:4px 10px;border-radius:6px;background:linear-gradient(90deg,#8ab4ff30 var(--done,0%),#0000 0);text-align:left;overflow-wrap:anywhere;outline-offset:-2px}
.item small{flex:none;font-variant-numeric:tabular-nums}
.item[aria-current=true]{box-shadow:inset 3px 0 var(--ring);font-weight:600}
.empty{margin:28px 12px;color:var(--quiet);text-align:center}
@media (hover:hover){.item:hover{background-color:#ffffff10}}
`;
