import { plural, t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { api, byId, reply } from "../../platform/api/client.ts";
import { queryClient, refresh } from "../../platform/api/queries.ts";
import { locale } from "../../platform/language/locale.ts";
import { ActionButton } from "../../platform/ui/ActionButton.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { type Evaluation, evaluationQuery } from "../evaluations/evaluations.ts";
import { type Holder, printAddress, type Selection, selected, sheetsQuery } from "./sheets.ts";
import "./paper.css";

interface PrintCardProps {
  evaluation: Evaluation;
  students: Holder[];
  /** Some papers are printed already. */
  isFixed: boolean;
  /** One more button. */
  children: ReactNode;
}

export function PrintCard({ evaluation: { id, state }, students, isFixed, children }: PrintCardProps) {
  const [, navigate] = useLocation();
  const [choice, setChoice] = useState("{}");
  const selection: Selection = JSON.parse(choice);
  const groups = [...new Set(students.flatMap(({ groups }) => groups))].sort(new Intl.Collator(locale).compare);
  const option = (selection: Selection, label: string): [string, string] => [JSON.stringify(selection), label];

  async function open(keys: boolean) {
    if (state !== "released") {
      const body = { studentIds: choice === "{}" ? null : selected(students, selection).map(({ id }) => id) };
      const sheets = await reply(api.POST("/app/api/evaluations/{id}/sheets", { ...byId(id), body }));
      queryClient.setQueryData(sheetsQuery(id).queryKey, sheets);
      refresh(evaluationQuery(id).queryKey);
    }
    navigate(printAddress(id, selection, keys));
  }

  const description = isFixed
    ? t`Printing again gives each student the same paper. While there are papers, the questions cannot change.`
    : t`Each student gets their own draw, order and values. From then on the questions cannot change, unless you discard the papers.`;
  return (
    <Card title={t`Print`} description={description}>
      <div className="print-for">
        <SelectField
          label={t`For`}
          value={choice}
          onChange={({ target }) => setChoice(target.value)}
          options={[
            option({}, t`Everyone (${plural({ count: students.length }, { one: "# student", other: "# students" })})`),
            ...groups.map((group) =>
              option(
                { group },
                t`Group ${group} (${plural({ count: selected(students, { group }).length }, { one: "# student", other: "# students" })})`,
              ),
            ),
            ...students.map(({ id, name, studentNumber }) =>
              option({ student: id }, studentNumber ? `${name} (${studentNumber})` : name),
            ),
          ]}
        />
      </div>
      <div className="cluster">
        <ActionButton variant={isFixed ? "secondary" : "primary"} action={() => open(false)}>
          {t`Print papers`}
        </ActionButton>
        <ActionButton action={() => open(true)}>{t`Print keys`}</ActionButton>
        {children}
      </div>
    </Card>
  );
}
