import { t } from "@lingui/core/macro";
import { Captioned } from "../../bank/questions/shared/Verdict.tsx";
import type { Reviewed } from "./grading.ts";

/** What the variables are for one student. Only staff are sent them. */
export function OwnValues({ item: { values } }: { item: Reviewed }) {
  if (!values?.length) return null;
  return (
    <Captioned caption={t`This student’s values`}>
      <ul className="own-values small">
        {values.map(({ name, value, shown }) => (
          <li key={name}>
            <span dir="ltr">
              {name} = <bdi>{value}</bdi>
            </span>{" "}
            {!shown && <span className="muted">{t`(not shown)`}</span>}
          </li>
        ))}
      </ul>
    </Captioned>
  );
}
