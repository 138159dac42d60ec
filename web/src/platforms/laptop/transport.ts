// Sends the page's calls to the laptop over HTTP.
import { ApiError } from "../../api/api-error";
import { t } from "../../lib/i18n";
import { saved } from "../../lib/local-storage";
import type { Incoming, Outgoing } from "../../lib/platform";

export const hostKey = saved("host", "");

export async function send(path: string, body: BodyInit, seconds: number): Promise<Incoming> {
  const headers: Record<string, string> = { "X-Host-Key": hostKey.value };
  if (typeof body === "string") headers["Content-Type"] = "application/json";
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  try {
    const answer = await fetch(path, { method: "POST", headers, body, signal: abort.signal });
    if (answer.headers.get("Content-Type")?.includes("/json")) {
      return { status: answer.status, body: await answer.json() };
    }
    if (answer.status === 413)
      return { status: 413, body: { error: t("That file is too large.") } };
  } catch {
    // Reported below, as is a page from something else, such as a café's Wi-Fi log-in.
  } finally {
    clearTimeout(timer);
  }
  throw new ApiError(t("The laptop is not answering. Is it awake, and on this Wi-Fi?"), 0);
}

export function transport(outgoing: Outgoing): Promise<Incoming> {
  const { name, request, attachment, language, seconds } = outgoing;
  const path = `/api/call/${name}?language=${language}`;
  if (!attachment) return send(path, JSON.stringify(request), seconds);
  const form = new FormData();
  form.append("request", JSON.stringify(request));
  form.append("attachment", attachment, "attachment");
  return send(path, form, seconds);
}
