import { t } from "@lingui/core/macro";
import { useLocation } from "wouter";
import { api, reply } from "../../platform/api/client.ts";
import { findPeople } from "../../platform/text/search.ts";
import { TextField } from "../../platform/ui/Field.tsx";
import { type Fields, Form, SubmitButton } from "../../platform/ui/Form.tsx";
import { bySheet, entryAddress, type Holder } from "./sheets.ts";
import "./paper.css";

const CODE = /^[0-9A-Z]{5}$/;

/** Opens the paper on top of a pile, whatever order that is in. */
export function FindSheet({ evaluationId, holders }: { evaluationId: number; holders: Holder[] }) {
  const [, navigate] = useLocation();

  async function open({ text }: Fields) {
    const typed = text("sheet").trim();
    const code = typed.toUpperCase();
    if (holders.some((holder) => holder.code === code)) {
      return navigate(entryAddress(evaluationId, code), { state: { typedCode: code } });
    }
    const numbered = holders.filter(({ studentNumber }) => studentNumber === typed);
    const [found, another] = numbered.length > 0 ? numbered : findPeople(holders, typed);
    if (another) throw new Error(t`Several students match “${typed}”. Type more of the name, or the sheet’s code.`);
    if (found?.code) return navigate(entryAddress(evaluationId, found.code));
    // The server knows whether it is the code of a paper that was discarded.
    if (CODE.test(code)) await reply(api.GET("/app/api/evaluations/{id}/sheets/{code}", bySheet(evaluationId, code)));
    throw new Error(t`No paper matches “${typed}”.`);
  }

  return (
    <Form onSubmit={open}>
      <div className="find-sheet">
        <TextField label={t`Sheet code, student number or name`} name="sheet" data-stop required autoComplete="off" />
        <SubmitButton variant="secondary">{t`Open`}</SubmitButton>
      </div>
    </Form>
  );
}
