// Keeps this phone in step with the table. Polling, because phones drop open streams in silence.
import { api, newId } from "../api.js";
import { confirmed, fill, guarded, toast } from "../dom.js";
import { here } from "../here.js";
import { recall, remember } from "../saved.js";

export const atTable = (path, body, seconds) => api(`tables/${here.token}${path}`, body, seconds);

const outbox = () => recall(`outbox:${here.token}`, []);
const keep = (posts) => remember(`outbox:${here.token}`, posts);

function showConnection(lost) {
  const waiting = outbox().length ? " What you entered will be sent when it is back." : "";
  fill(document.getElementById("connection"), lost && `Lost the laptop. Trying again…${waiting}`);
}

async function accept({ camera = here.camera, ...table }) {
  const newer = table.revision > (here.table?.revision ?? 0) || (table.revision && table.last.event.event === "note");
  if (newer && table.rules_line !== here.table?.rules_line) here.rules = await atTable("/rules");
  const changed = newer || JSON.stringify(camera) !== JSON.stringify(here.camera);
  if (newer) here.table = table;
  here.camera = camera;
  if (changed) here.changed();
}

export async function refresh() {
  await accept(await atTable(`?since=${here.table?.revision ?? 0}`, undefined, here.table ? 3 : 20));
}

async function deliver({ body, draft }) {
  try {
    await accept(await atTable("/entries", body, 8));
  } catch (error) {
    if (error.status !== 409) throw error;
    if (await confirmed(error.message, "Yes, another", "No, it is the same")) await deliver({ body: { ...body, another: true } });
  }
  if (draft) remember(draft, null);
}

// An entry stays in the outbox until the laptop has answered. Its id makes a retry post once.
async function sendOutbox() {
  for (const item of outbox()) {
    try {
      await deliver(item);
    } catch (error) {
      if (error.status === 0) return showConnection(true);
      keep(outbox().slice(1));
      throw error;
    }
    keep(outbox().slice(1));
  }
}

let sending = Promise.resolve();
const flush = () => (sending = sending.catch(() => {}).then(sendOutbox));

export async function post(events, { seen = here.table.revision, draft = null } = {}) {
  const list = [events].flat();
  // A second tap on an entry that is still on its way is not a second entry.
  if (!outbox().some(({ body }) => JSON.stringify(body.events) === JSON.stringify(list))) {
    keep([...outbox(), { body: { id: newId(), by: here.me ?? "", seen, events: list }, draft }]);
  }
  await flush();
  if (outbox().length) toast("Not sent yet. It will go when the laptop is back.");
}

export function keepInStep() {
  let polling = false;
  async function poll() {
    if (polling || document.hidden) return;
    polling = true;
    try {
      await refresh();
      showConnection(false);
      if (outbox().length) guarded(flush)();
    } catch {
      showConnection(true);
    }
    polling = false;
  }
  setInterval(poll, 1000);
  document.addEventListener("visibilitychange", poll);
}
