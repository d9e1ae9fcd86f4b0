import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { api, byId, reply, type Schemas } from "../../platform/api/client.ts";
import { Card } from "../../platform/ui/Card.tsx";
import { EmptyState } from "../../platform/ui/EmptyState.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { isOver, resultsAddress, scriptAddress } from "../evaluations/evaluations.ts";
import { GradeText, rangeOf } from "./Points.tsx";
import { StudentSheet } from "./StudentSheet.tsx";

function column({ id, title, mode, state, scale }: Schemas["GradebookColumn"], position: number) {
  return {
    title: (
      <>
        <Link href={resultsAddress(id)}>{title}</Link>{" "}
        <span className="sheet-note">{[mode, state, rangeOf(scale)].filter(Boolean).join(", ")}</span>
      </>
    ),
    cell({ outcomes, unfinished }: Schemas["GradebookRow"]) {
      const outcome = outcomes[position];
      if (unfinished.includes(id)) return <span className="muted">In progress</span>;
      if (!outcome) return <span className="muted">{isOver(state) ? "Absent" : "Not yet"}</span>;
      return (
        <Link href={scriptAddress(outcome.attemptId)}>
          <GradeText outcome={outcome} />
        </Link>
      );
    },
  };
}

export default function GradebookTab({ classroom: { id } }: { classroom: Schemas["Classroom"] }) {
  const gradebook = useQuery({
    queryKey: ["gradebook", id],
    queryFn: () => reply(api.GET("/app/api/classrooms/{id}/gradebook", byId(id))),
    gcTime: 0,
  });
  return (
    <Loaded query={gradebook}>
      {({ evaluations, students }) => (
        <Card>
          {evaluations.length === 0 || students.length === 0 ? (
            <EmptyState icon="cards" title="No grades yet">
              Each student gets a row here, and each evaluation a column once it has started.
            </EmptyState>
          ) : (
            <StudentSheet
              label="Gradebook"
              students={students}
              columns={evaluations.map(column)}
              file={`/app/api/classrooms/${id}/gradebook`}
            />
          )}
        </Card>
      )}
    </Loaded>
  );
}
