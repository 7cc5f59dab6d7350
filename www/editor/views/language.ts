/** Teaches CodeMirror BASIC. The core does the reading, so the editor and the compiler never disagree. */
import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Extension, type Range, StateEffect } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";
import type { Span } from "../../core/types.ts";
import { machineCodeAfter } from "./lines.ts";

export interface Reader {
  highlight(row: string): Span[];
  keywords(): string[];
}

/** Says that the text turns out to be for another machine. */
export const machineChanged = StateEffect.define<null>();

class Folded extends WidgetType {
  override ignoreEvent(): boolean {
    return false;
  }

  override toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "folded", textContent: "machine code" });
  }
}

const folded = new Folded();

function decorate(view: EditorView, reader: Reader): DecorationSet {
  const { doc, selection } = view.state;
  const ranges: Range<Decoration>[] = [];
  for (let number = doc.lineAt(view.viewport.from).number; number <= doc.lineAt(view.viewport.to).number; number++) {
    const row = doc.line(number);
    const spans = reader.highlight(row.text);
    const rem = machineCodeAfter(spans);
    let from = row.from;
    for (const span of spans) {
      const to = from + span.text.length;
      if (span.kind !== "text") ranges.push(Decoration.mark({ class: span.kind }).range(from, to));
      from = to;
      // Machine code unfolds while the cursor is in it.
      if (span === rem && (selection.main.head <= to || selection.main.head > row.to)) {
        ranges.push(Decoration.replace({ widget: folded }).range(to + 1, row.to));
        break;
      }
    }
  }
  return Decoration.set(ranges);
}

function complete(context: CompletionContext, reader: Reader): CompletionResult | null {
  const word = context.matchBefore(/(?:\b(?:go|def|on) )?[a-z]+\$?/i);
  if (!word || (word.text.length < 2 && !context.explicit)) return null;
  const row = context.state.doc.lineAt(context.pos);
  const kind = reader.highlight(row.text.slice(0, context.pos - row.from)).at(-1)?.kind;
  if (kind !== "text" && kind !== "keyword") return null;
  const bare = (text: string): string => text.toUpperCase().replace(" ", "");
  const options = reader.keywords().filter((keyword) => bare(keyword).startsWith(bare(word.text)));
  return { from: word.from, filter: false, options: options.sort().map((label) => ({ label })) };
}

export function basic(reader: Reader): Extension {
  const colours = ViewPlugin.define(
    (view) => ({
      decorations: decorate(view, reader),
      update(update: ViewUpdate): void {
        const told = update.transactions.some(({ effects }) => effects.some((effect) => effect.is(machineChanged)));
        if (told || update.docChanged || update.viewportChanged || update.selectionSet) {
          this.decorations = decorate(update.view, reader);
        }
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
  return [
    colours,
    // Nothing is chosen at first, so that Enter after a variable's name starts a new line.
    autocompletion({
      override: [(context) => complete(context, reader)],
      selectOnOpen: false,
      interactionDelay: 0,
      icons: false,
    }),
    EditorView.lineWrapping,
    // Left to type over a selection, Chromium copies its colours into an inline style, which a strict CSP refuses.
    EditorView.domEventHandlers({
      beforeinput({ inputType, data }, view) {
        if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
        view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type" });
        return true;
      },
    }),
  ];
}
