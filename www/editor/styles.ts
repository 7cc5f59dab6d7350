import { css } from "lit";

/** What the listing and the editor share: the bar along the top, and the colours of BASIC. */
export const styles = css`
:host{display:flex;flex-direction:column;height:100%;min-width:0;min-height:0;--code:13px/20px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace}
.bar{flex:none;padding:8px 12px;border-bottom:1px solid var(--rule)}
.said{flex:1 1 0;min-width:0;color:var(--quiet);font-size:13px}
.end{margin-left:auto}
.keyword{color:#8ab4ff}
.number{color:#f2c879}
.string,.glyph{color:#9bd99b}
.comment{color:var(--quiet);font-style:italic}
.escape{color:#e0a3e8}
.folded{padding:0 6px;border-radius:4px;background:#383b43;color:var(--text);font:inherit;font-style:normal;white-space:nowrap;cursor:pointer}
`;
