import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { count } from "../../platform/text/count.ts";
import { LinkButton } from "../../platform/ui/Button.tsx";
import { Card } from "../../platform/ui/Card.tsx";
import { type Choice, Choices } from "../../platform/ui/Choices.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { type Pool, poolKey } from "../pools/pools.ts";
import { Problems } from "../problems/Problems.tsx";
import "./ExportCard.css";

const FORMATS: Choice<string>[] = [
  { value: "yaml", label: "YAML", description: "Quizhall’s own. It carries all that is published." },
  { value: "moodle-xml", label: "Moodle XML", description: "For Moodle, with pictures and sound." },
  { value: "gift", label: "GIFT", description: "Plain text that Moodle reads." },
  { value: "qti", label: "QTI 1.2", description: "A zip for Canvas and others." },
  { value: "apkg", label: "Anki", description: "A deck, with your own reviews." },
  { value: "xlsx", label: "Excel", description: "A row for each question." },
  { value: "csv", label: "CSV", description: "The same rows, for any spreadsheet." },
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
        <Choices legend="Format" choices={FORMATS} value={format} onChange={setFormat} />
        <section className="stack" aria-label="What the file will hold">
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
  const total = count(exported + leftOut.length, "question");
  return (
    <>
      {exported + leftOut.length === 0 ? (
        <Notice>This quiz has no published questions to export.</Notice>
      ) : leftOut.length + warnings.length === 0 ? (
        <Notice tone="success">The file holds {total}, and nothing is lost.</Notice>
      ) : (
        <div role="status">
          <Notice tone="warning">
            {leftOut.length > 0
              ? `This format can hold ${exported.toLocaleString("en")} of ${total}.`
              : parts.length > 1
                ? `The ${total} come in ${parts.length} files, so that each loads back.`
                : `The file holds ${total}, but not all about them.`}
          </Notice>
        </div>
      )}
      <Problems title="Left out" tone="danger" problems={leftOut} />
      <Problems title="Not carried over" tone="warning" problems={warnings} />
      {parts.length > 1 && (
        <div className="cluster">
          {parts.map(({ from, to, exported }, index) => (
            <LinkButton key={from} icon="download" leavesApp href={`${href}&from=${from}&to=${to}`}>
              Download part {index + 1}, with {count(exported, "question")}
            </LinkButton>
          ))}
        </div>
      )}
      {exported > 0 && parts.length <= 1 && (
        <div className="cluster">
          <LinkButton variant="primary" icon="download" leavesApp href={href}>
            Download {count(exported, "question")}
          </LinkButton>
        </div>
      )}
    </>
  );
}
