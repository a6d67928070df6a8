import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** What every CodeMirror editor needs: the page's colours, and the nonce without which its styles are refused. */
export const editorTheme = [
  EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? ""),
  EditorView.theme({
    "&": { background: "var(--surface)", color: "var(--text)", fontSize: "12.5px" },
    ".cm-scroller": { fontFamily: "var(--mono)" },
    ".cm-content": { caretColor: "var(--text)" },
    ".cm-cursor": { borderColor: "var(--text)" },
    ".cm-gutters": { background: "var(--sunken)", color: "var(--muted)", border: "none" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "rgb(128 144 160 / 10%)" },
    ".cm-selectionBackground": { background: "var(--info-soft) !important" },
    ".cm-tooltip, .cm-panels": {
      background: "var(--surface)",
      color: "var(--text)",
      borderColor: "var(--line-strong)",
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.propertyName], color: "var(--accent)" },
      { tag: tags.string, color: "var(--good)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
    ]),
  ),
];
