import { plural, t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { number } from "../../platform/language/format.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { type Choice, Choices } from "../../platform/ui/Choices.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { type Pool, poolKey } from "../pools/pools.ts";
import { Problems } from "../problems/Problems.tsx";
import "./ExportCard.css";

const FORMATS: Choice<string>[] = [
  { value: "yaml", label: "YAML", description: t`Quizhall’s own. It carries all that is published.` },
  { value: "moodle-xml", label: "Moodle XML", description: t`For Moodle, with pictures and sound.` },
  { value: "gift", label: "GIFT", description: t`Plain text that Moodle reads.` },
  { value: "qti", label: "QTI 1.2", description: t`A zip for Canvas and others.` },
  { value: "apkg", label: "Anki", description: t`A deck, with your own reviews.` },
  { value: "xlsx", label: "Excel", description: t`A row for each question.` },
  { value: "csv", label: "CSV", description: t`The same rows, for any spreadsheet.` },
];

export function ExportCard({ pool: { id } }: { pool: Pool }) {
  const [format, setFormat] = useState("yaml");
  const report = useQuery({
    queryKey: poolKey(id, "export", format),
    queryFn: ({ signal }) =>
      reply(api.GET("/app/api/pools/{id}/export/report", { params: { path: { id }, query: { format } }, signal })),
    // The server writes the whole file to make a report, and saving a download takes the window's focus.
    refetchOnWindowFocus: false,
  });
  return (
    <Card>
      <div className="export">
        <Choices legend={t`Format`} choices={FORMATS} value={format} onChange={setFormat} />
        <section className="stack" aria-label={t`What the file will hold`}>
          <Loaded query={report}>
            {(report) => <Outcome key={format} report={report} href={`/app/api/pools/${id}/export?format=${format}`} />}
          </Loaded>
        </section>
      </div>
    </Card>
  );
}

function Outcome({
  report: { exported, leftOut, warnings, parts },
  href,
}: {
  report: Schemas["ExportReport"];
  href: string;
}) {
  const total = exported + leftOut.length;
  return (
    <>
      {total === 0 ? (
        <Notice>{t`This quiz has no published questions to export.`}</Notice>
      ) : leftOut.length + warnings.length === 0 ? (
        <Notice tone="success">
          {plural(
            { count: total },
            {
              one: "The file holds # question, and nothing is lost.",
              other: "The file holds # questions, and nothing is lost.",
            },
          )}
        </Notice>
      ) : (
        <div role="status">
          <Notice tone="warning">
            {leftOut.length > 0
              ? plural(
                  { count: total },
                  {
                    one: `This format can hold ${{ exported: number(exported) }} of # question.`,
                    other: `This format can hold ${{ exported: number(exported) }} of # questions.`,
                  },
                )
              : parts.length > 1
                ? plural(
                    { count: total },
                    {
                      one: `The # question comes in ${{ files: parts.length }} files, so that each loads back.`,
                      other: `The # questions come in ${{ files: parts.length }} files, so that each loads back.`,
                    },
                  )
                : plural(
                    { count: total },
                    {
                      one: "The file holds # question, but not all about it.",
                      other: "The file holds # questions, but not all about them.",
                    },
                  )}
          </Notice>
        </div>
      )}
      <Problems title={t({ message: "Left out", context: "questions of a file" })} tone="danger" problems={leftOut} />
      <Problems title={t`Not carried over`} tone="warning" problems={warnings} />
      {parts.length > 1 && (
        <div className="cluster">
          {parts.map(({ from, to, exported }, index) => (
            <LinkButton key={from} icon="download" leavesApp href={`${href}&from=${from}&to=${to}`}>
              {plural(
                { count: exported },
                {
                  one: `Download part ${{ number: index + 1 }}, with # question`,
                  other: `Download part ${{ number: index + 1 }}, with # questions`,
                },
              )}
            </LinkButton>
          ))}
        </div>
      )}
      {exported > 0 && parts.length <= 1 && (
        <div className="cluster">
          <LinkButton variant="primary" icon="download" leavesApp href={href}>
            {plural({ count: exported }, { one: "Download # question", other: "Download # questions" })}
          </LinkButton>
        </div>
      )}
    </>
  );
}
