import { t } from "@lingui/core/macro";
import { useRef, useState } from "react";
import { Button } from "./Button.tsx";
import "./Snippet.css";

/** Text to be pasted somewhere else. */
export function Snippet({ label, children: text }: { label: string; children: string }) {
  const code = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState<string>();

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome(t`Copied`);
    } catch {
      // A page served over plain HTTP has no clipboard, so the next best is one key away.
      if (code.current) getSelection()?.selectAllChildren(code.current);
      setOutcome(t({ message: "Selected", context: "text, to be copied by hand" }));
    }
  }

  return (
    <figure className="snippet" aria-label={label}>
      <div className="snippet-head">
        <span className="muted">{label}</span>
        <Button
          variant="quiet"
          small
          icon={outcome ? "check" : "copy"}
          onClick={copy}
          onBlur={() => setOutcome(undefined)}
        >
          <span aria-live="polite">{outcome ?? t`Copy`}</span>
          <span className="visually-hidden"> {label}</span>
        </Button>
      </div>
      <pre dir="ltr">
        <code ref={code}>{text}</code>
      </pre>
    </figure>
  );
}
