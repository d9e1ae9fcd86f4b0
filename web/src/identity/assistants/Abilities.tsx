import { t } from "@lingui/core/macro";
import { Icon } from "../../platform/ui/Icon.tsx";
import type { Scope } from "../account/access.tsx";
import { AUDIENCES, type Audience } from "./audiences.ts";
import "./Abilities.css";

export function Abilities({ audience, scope }: { audience: Audience; scope: Scope }) {
  const { reads, writes, never } = AUDIENCES[audience];
  const mayWrite = scope !== "quiz:read";
  return (
    <div className="stack" aria-live="polite">
      <AbilityList title={t`It can`} isAllowed lines={mayWrite ? [...reads, ...writes] : reads} />
      <AbilityList title={t`It cannot`} lines={mayWrite ? never : [t`Add, change or delete anything`, ...never]} />
    </div>
  );
}

function AbilityList({ title, lines, isAllowed }: { title: string; lines: string[]; isAllowed?: boolean }) {
  return (
    <div className="abilities stack tight">
      <h2>{title}</h2>
      <ul className="stack tight" aria-label={title}>
        {lines.map((line) => (
          <li key={line}>
            {isAllowed ? <Icon name="check" tone="success" /> : <Icon name="close" tone="neutral" />}
            {line}
          </li>
        ))}
      </ul>
    </div>
  );
}
