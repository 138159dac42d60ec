// Asks the service. The types come from Python's records, through scripts/generate_page_types.py.

import { language, t } from "../lib/i18n";
import { noteError } from "../lib/last-error";
import { platform } from "../lib/platform";
import { ApiError } from "./api-error";
import type { Calls } from "./types.gen";

export { ApiError };

export type CallName = keyof Calls;
export type RequestOf<Name extends CallName> = Calls[Name]["request"];
export type AnswerOf<Name extends CallName> = Calls[Name]["answer"];

export async function call<Name extends CallName>(
  name: Name,
  request: RequestOf<Name>,
  attachment?: Blob,
  seconds = attachment ? 120 : 20,
): Promise<AnswerOf<Name>> {
  const outgoing = { name, request, attachment, language: language.peek(), seconds };
  const { status, body } = await platform.transport(outgoing);
  if (status === 200) return body as AnswerOf<Name>;
  const { error, id } = (body ?? {}) as { error?: string; id?: string };
  throw new ApiError(error ?? wentWrong(), status, id);
}

const wentWrong = () => t("Something went wrong. Nothing that was saved is lost.");

/** Anything else is a fault of the page's own, so it is logged too. */
export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  console.error(error);
  noteError("page", error);
  return new ApiError(wentWrong(), 500);
}

/** `crypto.randomUUID` needs HTTPS, which a home network does not have. */
export function newId(): string {
  const parts = [...crypto.getRandomValues(new Uint32Array(4))];
  return parts.map((part) => part.toString(36)).join("");
}
