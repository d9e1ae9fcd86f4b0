import { t } from "@lingui/core/macro";
import { use, useState } from "react";
import { Button } from "../ui/Button.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { CharacterKeys, useKeys } from "./useKeys.ts";
import "./KeysHelp.css";

export type KeyList = [keys: string[], meaning: string][];

/** A button, and the list of the page's keys that it or `?` opens. */
export function KeysHelp({ keys }: { keys: KeyList }) {
  const [isOpen, setOpen] = useState(false);
  const { areOn, turn } = use(CharacterKeys);
  const title = t({ message: "Keys", context: "keyboard" });
  useKeys({ "?": () => setOpen(true) });
  return (
    <>
      <Button variant="quiet" small icon="keyboard" aria-keyshortcuts="?" onClick={() => setOpen(true)}>
        {title}
      </Button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Checkbox label={t`Use letters, digits and signs as keys`} checked={areOn} onChange={turn} />
          <dl className="key-list">
            {keys.map(([names, meaning]) => (
              <div key={meaning}>
                <dt>
                  {names.map((name) => (
                    <kbd key={name}>{name === "Enter" ? t({ message: "Enter", context: "keyboard" }) : name}</kbd>
                  ))}
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
