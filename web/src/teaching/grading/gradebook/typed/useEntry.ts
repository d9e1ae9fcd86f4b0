import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "react";
import { api, hasStatus, reply } from "../../../../platform/api/client.ts";
import { queryClient, refresh } from "../../../../platform/api/queries.ts";
import { toast } from "../../../../platform/ui/Toast.tsx";
import { type Entry, gradebookKey, gradebookQuery, type Row, type TypedColumn } from "../gradebook.ts";
import { readEntry, typedEntry } from "./entries.ts";

export interface Cell {
  classroomId: number;
  column: TypedColumn;
  student: Row;
  /** What the server was last known to hold. */
  held: Entry | null;
}

async function send({ classroomId: id, column, student }: Cell, entry: Entry | null, replaces: Entry | null) {
  const params = { path: { id, columnId: column.id, studentId: student.id } };
  const route = "/app/api/classrooms/{id}/columns/{columnId}/entries/{studentId}";
  await reply(api.PUT(route, { params, body: { entry, replaces } }));
  queryClient.setQueryData(gradebookQuery(id).queryKey, (book) => {
    const position = book?.columns.findIndex((other) => other.id === column.id) ?? -1;
    if (!book || position < 0) return book;
    const withEntry = (row: Row) =>
      row.id === student.id ? { ...row, entries: row.entries.with(position, entry) } : row;
    return { ...book, students: book.students.map(withEntry) };
  });
}

/** What is typed into one cell stays there until the server has it. */
export function useEntry(cell: Cell) {
  const [typed, setTyped] = useState<string>();
  const [status, setStatus] = useState<"saving" | "saved" | Error>();
  /** What the cell held as the typing began, so that a colleague's change since then is noticed. */
  const replaces = useRef(cell.held);
  const saves = useRef(Promise.resolve());
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  function type(text: string) {
    if (typed === undefined) replaces.current = cell.held;
    setTyped(text);
    setStatus(undefined);
  }

  async function saveNow(text: string) {
    try {
      const entry = readEntry(text, cell.column.maximum);
      await send(cell, entry, replaces.current);
      replaces.current = entry;
      setTyped((now) => (now === text ? undefined : now));
      setStatus("saved");
      if (!isShown.current) refresh(gradebookKey(cell.classroomId));
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      if (hasStatus(error, 409)) await refresh(gradebookKey(cell.classroomId));
      setStatus(error);
      toast(t`The points of ${{ name: cell.student.name }} are not saved. ${{ reason: error.message }}`);
    }
  }

  function save(text: string) {
    setStatus("saving");
    saves.current = saves.current.then(() => saveNow(text));
  }

  return {
    text: typed ?? typedEntry(cell.held),
    status,
    type,
    /** After a failure, it takes new typing or a press of the button to send it again. */
    commit: () => typed !== undefined && status !== "saving" && !(status instanceof Error) && save(typed),
    retry() {
      if (hasStatus(status, 409)) replaces.current = cell.held;
      if (typed !== undefined) save(typed);
    },
    set(text: string) {
      type(text);
      save(text);
    },
    discard() {
      setTyped(undefined);
      setStatus(undefined);
    },
  };
}
