/** CodeMirror's keys and look. */
import { acceptCompletion, moveCompletionSelection, selectedCompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, placeholder } from "@codemirror/view";

const EXAMPLE = 'Type or paste a listing, such as\n\n10 PRINT "hello ";\n20 GO TO 10';

/** CodeMirror's own rules outrank a plain style sheet's. */
const look = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--room)", color: "var(--text)" },
    "&.cm-focused": { outline: "2px solid var(--ring)", outlineOffset: "-2px" },
    ".cm-scroller": { font: "var(--code)", overscrollBehavior: "contain" },
    ".cm-content": { padding: "8px 0" },
    ".cm-line": { padding: "0 12px 0 calc(12px + 3ch)", textIndent: "-3ch" },
    ".cm-activeLine": { background: "#8ab4ff1a" },
    ".cm-placeholder": { color: "var(--quiet)", textIndent: "0" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#2f4470" },
    ".cm-tooltip": { border: "1px solid var(--rule)", borderRadius: "4px", background: "#30333a" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { font: "var(--code)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 10px" },
  },
  { dark: true },
);

function takeFirst(view: EditorView): boolean {
  return (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) && acceptCompletion(view);
}

/** The findings come up from below, and would otherwise cover the row that is being typed. */
export function keepCursorInView(view: EditorView): ResizeObserver {
  let before = 0;
  const observer = new ResizeObserver(() => {
    const [{ clientHeight, scrollTop }, { head }] = [view.scrollDOM, view.state.selection.main];
    const below = view.lineBlockAt(head).top - scrollTop;
    if (clientHeight < before && below >= 0 && below < before) view.dispatch({ scrollIntoView: true });
    before = clientHeight;
  });
  observer.observe(view.scrollDOM);
  return observer;
}

export function setUp(runProgram: () => void): Extension {
  const run = (): boolean => {
    runProgram();
    return true;
  };
  const own = [...["Ctrl-Enter", "Mod-Enter"].map((key) => ({ key, run })), { key: "Tab", run: takeFirst }];
  return [
    keymap.of([...own, ...standardKeymap, ...historyKeymap]),
    history(),
    drawSelection(),
    highlightActiveLine(),
    placeholder(EXAMPLE),
    look,
    EditorView.contentAttributes.of({ "aria-label": "BASIC listing", tabindex: "0" }),
  ];
}
