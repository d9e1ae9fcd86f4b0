import type { Scope } from "../tokens/access.tsx";
import { Icon } from "../ui/Icon.tsx";
import "./Abilities.css";

const READS = "Read your own quizzes, their answers, marks and scores";
const WRITES = ["Add to them and change them", "Move them to the trash, where they stay for 30 days"];
const NEVER = ["Empty the trash", "Read other people’s answers or grades", "Manage your account or your tokens"];

export function Abilities({ scope }: { scope: Scope }) {
  const mayWrite = scope !== "quiz:read";
  return (
    <div className="stack" aria-live="polite">
      <AbilityList title="It can" isAllowed lines={mayWrite ? [READS, ...WRITES] : [READS]} />
      <AbilityList title="It cannot" lines={mayWrite ? NEVER : ["Add, change or delete anything", ...NEVER]} />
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
