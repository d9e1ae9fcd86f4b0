import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useQuery } from "@tanstack/react-query";
import { memo, type ReactNode, useRef } from "react";
import { Link, useParams, useSearchParams } from "wouter";
import { api, reply, type Schemas } from "../../../platform/api/client.ts";
import { Button, LinkButton } from "../../../platform/ui/Button.tsx";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { Page } from "../../../platform/ui/Page.tsx";
import { Found } from "../../../platform/ui/SectionedPage.tsx";
import { type Evaluation, evaluationQuery } from "../../evaluations/evaluations.ts";
import { type Holder, paperAddress, selected, sheetsQuery } from "../sheets.ts";
import { KeySheet } from "./KeySheet.tsx";
import { PaperSheet } from "./PaperSheet.tsx";
import type { Heading } from "./Sheet.tsx";
import { usePrintable } from "./usePrintable.ts";
import "./print.css";

/** A browser takes minutes over the thousand pages of a large class, so it gets them in batches. */
const BATCH = 25;

/** The papers or the keys of some students, as they will be printed. */
export default function PrintPage() {
  const id = Number(useParams().id);
  const [search] = useSearchParams();
  const evaluation = useQuery(evaluationQuery(id));
  const sheets = useQuery(sheetsQuery(id));
  const selection = { student: Number(search.get("student")) || undefined, group: search.get("group") ?? undefined };
  const holders = selected(sheets.data?.students ?? [], selection).filter(({ code }) => code !== null);
  const batches = Math.ceil(holders.length / BATCH);
  const number = Math.max(1, Math.min(Math.trunc(Number(search.get("batch"))) || 1, batches));
  const batch = holders.slice((number - 1) * BATCH, number * BATCH);
  const codes = batch.map(({ code }) => code).join();
  return (
    <Found query={evaluation}>
      {(evaluation) => (
        <Found query={sheets}>
          {() => (
            <Pile key={`${search} ${codes}`} {...{ evaluation, codes }} size={batch.length} keys={search.has("keys")}>
              {batches > 1 && <Batches {...{ batch, number, batches }} />}
            </Pile>
          )}
        </Found>
      )}
    </Found>
  );
}

function Batches({ batch, number, batches }: { batch: Holder[]; number: number; batches: number }) {
  const [search] = useSearchParams();
  const to = (other: number) =>
    `${location.pathname}?${new URLSearchParams({ ...Object.fromEntries(search), batch: String(other) })}`;
  return (
    <Notice tone="accent">
      <div className="heading-row">
        <p>
          <Trans>
            This is batch {number} of {batches}, from {{ first: batch[0]?.name ?? "" }} to{" "}
            {{ last: batch.at(-1)?.name ?? "" }}. Print each batch in turn.
          </Trans>
        </p>
        <div className="cluster">
          {number > 1 && (
            <LinkButton small href={to(number - 1)}>
              {t`Previous batch`}
            </LinkButton>
          )}
          {number < batches && (
            <LinkButton small href={to(number + 1)}>
              {t`Next batch`}
            </LinkButton>
          )}
        </div>
      </div>
    </Notice>
  );
}

interface PileProps {
  evaluation: Evaluation;
  /** With commas between. */
  codes: string;
  size: number;
  keys: boolean;
  children: ReactNode;
}

function Pile({ evaluation, codes, size, keys, children }: PileProps) {
  const { id, title, instructions, negativeMarking } = evaluation;
  const { data, error, refetch } = useQuery({
    queryKey: ["printouts", id, codes, keys],
    queryFn: () =>
      reply(api.GET("/app/api/evaluations/{id}/printouts", { params: { path: { id }, query: { codes, keys } } })),
    enabled: size > 0,
    staleTime: "static",
    gcTime: 0,
  });
  const pile = useRef<HTMLDivElement>(null);
  const printable = usePrintable(pile, data !== undefined);
  const problem = error?.message ?? printable.problem;

  const action = size > 0 && (
    <Button variant="primary" busy={!printable.isReady} onClick={() => print()}>
      {printable.isReady ? t`Print` : t`Preparing…`}
    </Button>
  );
  const lead = (
    <>
      <Link href={paperAddress(id)}>{t`On paper`}</Link> · <bdi>{title}</bdi>
    </>
  );
  return (
    <Page
      title={
        keys
          ? plural({ count: size }, { one: "# key", other: "# keys" })
          : plural({ count: size }, { one: "# paper", other: "# papers" })
      }
      lead={lead}
      action={action}
    >
      {children}
      {problem && (
        <Notice tone="danger">
          <div className="heading-row">
            <p>{problem}</p>
            <Button small onClick={() => (error ? refetch() : printable.retry())}>
              {t`Try again`}
            </Button>
          </div>
        </Notice>
      )}
      <p className="muted small">
        {size === 0
          ? t`None of these students has a paper.`
          : t`Print on one side only, so that no student starts on the back of another’s page.`}
      </p>
      <div ref={pile} className="printouts" data-ready={printable.isReady || undefined}>
        <p className="print-unloaded">
          {t`These pages have not finished loading. Wait for the Print button, and print again.`}
        </p>
        {data && <Sheets printouts={data} evaluationId={id} {...{ keys, title, instructions, negativeMarking }} />}
      </div>
    </Page>
  );
}

interface SheetsProps extends Heading {
  printouts: Schemas["Printout"][];
  keys: boolean;
}

const Sheets = memo(function Sheets({ printouts, keys, ...heading }: SheetsProps) {
  const Sheet = keys ? KeySheet : PaperSheet;
  return printouts.map((printout) => <Sheet key={printout.code} printout={printout} heading={heading} />);
});
