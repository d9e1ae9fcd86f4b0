import { t } from "@lingui/core/macro";
import type { ChangeEvent } from "react";
import { useSearchParams } from "wouter";
import { Button } from "../../platform/ui/Button.tsx";
import { SelectField, TextField } from "../../platform/ui/Field.tsx";
import { ACTIONS, CREDENTIAL_NAMES } from "../audit/sentences.ts";
import { useAccounts } from "./accounts.ts";
import "./AuditFilters.css";

type Option = [value: string, label: string];

const ACTION_OPTIONS = Object.entries(ACTIONS).map(([action, { label }]): Option => [action, label]);

export function AuditFilters() {
  const [search, setSearch] = useSearchParams();
  const actors = useAccounts().data?.map(({ id, email, name }): Option => [String(id), email ?? name]) ?? [];

  const bound = (name: string) => ({
    value: search.get(name) ?? "",
    onChange({ target: { value } }: ChangeEvent<HTMLInputElement | HTMLSelectElement>) {
      const changed = new URLSearchParams(search);
      if (value) changed.set(name, value);
      else changed.delete(name);
      setSearch(changed, { replace: true });
    },
  });

  return (
    <div className="audit-filters columns">
      <SelectField label={t`Who`} options={[["", t`Anyone`], ...actors]} {...bound("actor")} />
      <SelectField label={t`What`} options={[["", t`Anything`], ...ACTION_OPTIONS]} {...bound("action")} />
      <SelectField
        label={t`Through`}
        options={[["", t`Any way`], ...Object.entries(CREDENTIAL_NAMES)]}
        {...bound("credential")}
      />
      <TextField label={t({ message: "From", context: "first day" })} type="date" {...bound("from")} />
      <TextField label={t({ message: "To", context: "last day" })} type="date" {...bound("to")} />
      <Button onClick={() => setSearch({}, { replace: true })}>{t`Clear filters`}</Button>
    </div>
  );
}
