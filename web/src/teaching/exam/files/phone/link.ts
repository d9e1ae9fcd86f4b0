import { t } from "@lingui/core/macro";
import { ApiError, api, reply, type Schemas } from "../../../../platform/api/client.ts";
import { FileOutbox } from "../FileOutbox.ts";
import { asBytes, type Outcome, type Parcel, troubleOf } from "../upload.ts";

export type Target = Schemas["PhoneTarget"];

const ENDED = t`The link ended before the server confirmed this file. Look on your computer, and make a new code if it is not there.`;

/** A phone is often borrowed, and its link lasts only minutes, so it keeps nothing. */
const NO_STORE = {
  labels: () => [],
  keep: async () => false,
  note() {},
  bytesOf: async () => undefined,
  drop: async () => {},
};

/** A sign-in that the phone may have is left out, so the secret alone decides. */
const asPhone = (secret: string) => ({ credentials: "omit" as const, headers: { Authorization: `Bearer ${secret}` } });

export const readTarget = (secret: string) => reply(api.GET("/app/api/phone", asPhone(secret)));

export function phoneOutbox(secret: string, onTarget: (target: Target) => void): FileOutbox {
  async function send(parcel: Parcel): Promise<Outcome> {
    const [bytes, phone] = [asBytes(parcel), asPhone(secret)];
    const options = { ...bytes, ...phone, headers: { ...bytes.headers, ...phone.headers } };
    try {
      onTarget(
        await reply(api.PUT("/app/api/phone/files/{hash}", { params: { path: { hash: parcel.hash } }, ...options })),
      );
      return { kind: "arrived" };
    } catch (error) {
      if (error instanceof ApiError && error.status === 410) return { kind: "refused", message: ENDED };
      if (error instanceof ApiError && error.code === "answer_full") return { kind: "refused", message: error.message };
      return troubleOf(error);
    }
  }
  return new FileOutbox(NO_STORE, send);
}
