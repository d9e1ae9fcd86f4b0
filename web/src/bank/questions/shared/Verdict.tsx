import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { Icon, type Tone } from "../../../platform/ui/Icon.tsx";
import type { Part } from "../kind.ts";
import { Text } from "./Text.tsx";

type Judged = Pick<Part, "right">;

export const toneOf = (part: Judged | undefined): Tone | undefined => part && (part.right ? "success" : "danger");

/** Says in words what a colour shows. A part that earns some credit is not right either, hence no "Wrong". */
export function Verdict({ part, children }: { part: Judged | undefined; children?: ReactNode }) {
  if (!part) return null;
  return (
    <p className="verdict" data-tone={toneOf(part)}>
      <Icon name={part.right ? "check" : "close"} />
      {children ?? (part.right ? t`Right` : t`Not right`)}
    </p>
  );
}

export function Remark({ children }: { children: string }) {
  return (
    <div className="remark">
      <Text>{children}</Text>
    </div>
  );
}

export const Feedback = ({ part }: { part: Part | undefined }) => part?.feedback && <Remark>{part.feedback}</Remark>;

export function Captioned({ caption, children }: { caption: string; children: ReactNode }) {
  return (
    <div className="stack tight">
      <p className="caption">{caption}</p>
      {children}
    </div>
  );
}

export const NoAnswer = () => <p className="muted">{t`No answer`}</p>;

/** What a learner typed, which is never Markdown. */
export function Typed({ text }: { text: string }) {
  return text.trim() ? (
    <p className="as-typed" dir="auto">
      {text}
    </p>
  ) : (
    <NoAnswer />
  );
}
