import { t } from "@lingui/core/macro";
import { queryOptions } from "@tanstack/react-query";
import { api, asUpload, byId, reply } from "../../platform/api/client.ts";
import { queryClient } from "../../platform/api/queries.ts";
import { editOf, type Question, type Work } from "./work.ts";

type Place = Pick<Question, "poolId" | "id">;

const QUESTION = "/app/api/pools/{id}/questions/{questionId}";

const at = ({ poolId, id }: Place) => ({ params: { path: { id: poolId, questionId: id } } });

export const addressOf = ({ poolId, id }: Place) => `/pools/${poolId}/questions/${id}`;

/** A change shows in the pool's lists, counts and tags, and in the question's history. */
async function change<T>(call: Promise<T>): Promise<T> {
  const outcome = await call;
  queryClient.invalidateQueries({ queryKey: ["pools"] });
  return outcome;
}

export const fetchQuestion = (place: Place) => reply(api.GET(QUESTION, at(place)));

export const versionsQuery = (place: Place) =>
  queryOptions({
    queryKey: ["versions", place.poolId, place.id],
    queryFn: () => reply(api.GET(`${QUESTION}/versions`, at(place))),
    gcTime: 0,
  });

/** An earlier try of a first save made this question, and someone has changed it since. */
export class MadeAndChanged extends Error {
  constructor(readonly id: number) {
    super(t`Someone has changed this question since it was first saved.`);
  }
}

export async function saveQuestion(
  poolId: number,
  base: Question | null,
  work: Work,
  publish: boolean,
  saveKey: string,
) {
  const body = { ...editOf(work), publish, saveKey, revision: base?.revision };
  if (base) return change(reply(api.PUT(QUESTION, { ...at(base), body })));
  const call = api.POST("/app/api/pools/{id}/questions", { ...byId(poolId), body });
  const { response } = await call;
  const made = response.status === 409 && response.headers.get("location");
  if (made) throw new MadeAndChanged(Number(made.split("/").at(-1)));
  return change(reply(call));
}

export const discardDraft = (question: Question) =>
  change(reply(api.POST(`${QUESTION}/discard-draft`, { ...at(question), body: { revision: question.revision } })));

export function restoreVersion({ poolId, id, revision }: Question, number: number) {
  const params = { path: { id: poolId, questionId: id, number } };
  return change(reply(api.POST(`${QUESTION}/versions/{number}/restore`, { params, body: { revision } })));
}

export const deleteQuestion = (place: Place) => change(reply(api.DELETE(QUESTION, at(place))));

export const undelete = (trashId: number) => change(reply(api.POST("/app/api/trash/{id}/restore", byId(trashId))));

export const createCategory = (poolId: number, body: { name: string; parentId: number | null }) =>
  change(reply(api.POST("/app/api/pools/{id}/categories", { ...byId(poolId), body })));

export const uploadImage = (poolId: number, file: File) =>
  reply(api.POST("/app/api/pools/{id}/images", { ...byId(poolId), ...asUpload(file) }));
