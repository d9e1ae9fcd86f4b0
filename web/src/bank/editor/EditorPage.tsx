import { useQuery } from "@tanstack/react-query";
import { useParams, useSearchParams } from "wouter";
import { hasStatus } from "../../platform/api/client.ts";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { NotFoundPage } from "../../platform/ui/NotFoundPage.tsx";
import { type Pool, usePool } from "../pools/pools.ts";
import { QUESTION_TYPES, type QuestionType } from "../questions/registry.ts";
import { fetchQuestion } from "./calls.ts";
import { Editor } from "./Editor.tsx";
import { handedOver } from "./handover.ts";
import { Reader } from "./Reader.tsx";
import { afterPartingSave } from "./useSession.ts";
import { emptyWriting, workOf } from "./work.ts";
import "./editor.css";

/** 422 is for an id that is no number. */
const isMissing = (error: unknown) => hasStatus(error, 404) || hasStatus(error, 422);

export function EditorPage() {
  const { id, questionId } = useParams<{ id: string; questionId: string }>();
  const pool = usePool(Number(id));
  if (!pool.data && isMissing(pool.error)) return <NotFoundPage />;
  return (
    <Loaded query={pool}>
      {(pool) =>
        questionId === "new" ? <NewQuestion pool={pool} /> : <ExistingQuestion pool={pool} id={Number(questionId)} />
      }
    </Loaded>
  );
}

/** `?type=`, `?format=`, `?categoryId=` and `?tag=` say what it starts with. */
function NewQuestion({ pool }: { pool: Pool }) {
  const [search] = useSearchParams();
  if (pool.role === "reader") return <NotFoundPage />;
  const type = search.get("type") ?? "";
  const writing = emptyWriting(
    Object.hasOwn(QUESTION_TYPES, type) ? (type as QuestionType) : "mcq",
    search.get("format") === "markdown" ? "markdown" : "plain",
  );
  const work = {
    ...writing,
    name: "",
    categoryId: Number(search.get("categoryId")) || null,
    tags: search.getAll("tag"),
  };
  return <Editor pool={pool} question={null} initialWork={work} />;
}

function ExistingQuestion({ pool, id }: { pool: Pool; id: number }) {
  // Read once for each visit: from then on the editor has the question, and a save finds out what has changed.
  const query = useQuery({
    queryKey: ["edited question", pool.id, id],
    queryFn: () => afterPartingSave().then(() => fetchQuestion({ poolId: pool.id, id })),
    initialData: () => handedOver(id),
    staleTime: Infinity,
    gcTime: 0,
  });
  if (!query.data && isMissing(query.error)) return <NotFoundPage />;
  return (
    <Loaded query={query}>
      {(question) =>
        pool.role === "reader" ? (
          <Reader pool={pool} question={question} />
        ) : (
          <Editor pool={pool} question={question} initialWork={workOf(question)} />
        )
      }
    </Loaded>
  );
}
