import { t } from "@lingui/core/macro";
import { type ReactNode, Suspense, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { Disclosure } from "../../platform/ui/Disclosure.tsx";
import { useProblemWithin } from "../../platform/ui/Form.tsx";
import { Loading } from "../../platform/ui/Loaded.tsx";
import { Declared } from "../questions/editing/Declared.tsx";
import { FormulaField, FormulaHelp } from "../questions/editing/FormulaField.tsx";
import { IsCorrection } from "../questions/editing/IsCorrection.ts";
import { ListProblem } from "../questions/editing/Rows.tsx";
import { editingOf } from "../questions/editing/registry.ts";
import { declaredIn, newVariable } from "./extras.ts";
import { TableFields } from "./variables/TableFields.tsx";
import { VariableRows } from "./variables/VariableRows.tsx";
import type { Writing } from "./work.ts";
import "./editor.css";

export interface WritingProps {
  writing: Writing;
  onChange(change: Partial<Writing>): void;
}

interface QuestionFieldsProps extends WritingProps {
  /** Stand between the type's own fields and the variables. */
  children?: ReactNode;
  /** Further fields that few need, which share the variables' disclosure. A correction has none. */
  more?: { summary: string; isUsed: boolean; fields: ReactNode };
}

/** All that decides what a learner is asked and what is right: the type's own fields, and the variables. */
export function QuestionFields({ writing, onChange, children, more }: QuestionFieldsProps) {
  const { Editor } = editingOf(writing.type);
  const own = more && editingOf(writing.type).more;
  const { variables = [], table, condition = "" } = writing;
  const names = declaredIn(writing);
  const disclosure = useRef<HTMLDetailsElement>(null);
  const isUsed = Boolean(variables.length > 0 || table || condition || more?.isUsed || own?.isUsed(writing.config));
  const problemField = useProblemWithin(["variables", "datasets", "condition", "hints", "points"])?.field;

  useLayoutEffect(() => {
    if (disclosure.current && (isUsed || problemField)) disclosure.current.open = true;
  }, [isUsed, problemField]);

  /** They go above the formulas, which can only use what is above them. */
  function declare(added: string[]) {
    const firstFormula = variables.findIndex(({ formula }) => formula != null);
    const position = firstFormula < 0 ? variables.length : firstFormula;
    flushSync(() => onChange({ variables: variables.toSpliced(position, 0, ...added.map(newVariable)) }));
    if (disclosure.current) disclosure.current.open = true;
    const field = disclosure.current?.querySelector<HTMLInputElement>(`[name="variables.${position}.min"]`);
    field?.focus();
    field?.select();
  }

  return (
    <Declared value={{ names, declare }}>
      <div className="writing-fields stack">
        <Suspense fallback={<Loading />}>
          <div className="stack" data-field="config">
            <ListProblem name="config" />
            <IsCorrection value={!more}>
              <Editor name="config" config={writing.config} onChange={(config) => onChange({ config })} />
            </IsCorrection>
          </div>
          {children}
          <div className={isUsed ? "extras" : "extras for-editing"}>
            <Disclosure
              ref={disclosure}
              summary={own?.summary ?? more?.summary ?? t`Variables`}
              startsOpen={isUsed}
              keepsContent
            >
              {own && <own.Fields name="config" config={writing.config} onChange={(config) => onChange({ config })} />}
              <VariableRows variables={variables} onChange={(variables) => onChange({ variables })} />
              <TableFields table={table} onChange={(table) => onChange({ table })} />
              {(variables.length > 0 || table || writing.condition !== undefined) && (
                <>
                  <FormulaField
                    label={t`Condition`}
                    name="condition"
                    hint={t`Optional. Values are drawn again until it holds.`}
                    placeholder={t`As in a > b and t > 1.5`}
                    value={condition}
                    onChange={(condition) => onChange({ condition })}
                  />
                  <FormulaHelp />
                </>
              )}
              {more?.fields}
            </Disclosure>
          </div>
        </Suspense>
      </div>
    </Declared>
  );
}
