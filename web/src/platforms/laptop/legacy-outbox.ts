// Sends the entries that release 0.1 left unsent. They name seats, so they go to its own route.
import { ApiError } from "../../api";
import { language, t } from "../../lib/i18n";
import { recall, remember } from "../../lib/local-storage";
import { ask } from "../../ui";
import { send } from "./transport";

interface Unsent {
  body: { id: string; another?: boolean };
  draft?: string | null;
}

// Entries whose question was closed unanswered. They are asked about again at the next load.
const putOff = new Set<string>();

/** Sends one entry, and returns true once it is taken or given up. */
async function deliver(token: string, body: Unsent["body"]): Promise<boolean> {
  const path = `/api/tables/${token}/entries?language=${language.value}`;
  const answer = await send(path, JSON.stringify(body), 8);
  if (answer.status === 200) return true;
  const { error = "", answers = [] } = answer.body as { error?: string; answers?: string[] };
  if (answer.status >= 500) throw new ApiError(error, answer.status);
  const labels = answer.status === 409 ? answers : [];
  const [yes, no = t("Withdraw it")] = labels;
  const again = await ask({
    title: t("An entry from before was not taken"),
    text: error,
    choices: [...(yes ? [{ value: true, label: yes }] : []), { value: false, label: no }],
  });
  return again ? deliver(token, { ...body, another: true }) : again === false;
}

export async function sendLegacyOutbox(token: string): Promise<void> {
  const key = `outbox:${token}`;
  for (const { body, draft } of recall<Unsent[]>(key) ?? []) {
    if (putOff.has(body.id)) continue;
    if (!(await deliver(token, body))) {
      putOff.add(body.id);
      continue;
    }
    const rest = (recall<Unsent[]>(key) ?? []).filter((other) => other.body.id !== body.id);
    remember(key, rest.length > 0 ? rest : null);
    if (draft) remember(draft, null);
  }
}
