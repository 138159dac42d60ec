// Keeps this phone in step with the table. Polling, because phones drop open streams in silence.
import { api, newId } from "../api.js";
import { confirmed, fill, guarded, toast } from "../dom.js";
import { here } from "../here.js";
import { recall, remember } from "../saved.js";

export const atTable = (path, body, seconds) => api(`tables/${here.token}${path}`, body, seconds);

const LOST = "Lost the laptop. Trying again…";
const DOUBLE_TAP = 3000; // ms

const outbox = () => recall(`outbox:${here.token}`, []);
const keep = (posts) => remember(`outbox:${here.token}`, posts);

let trouble = null; // why the laptop is not taking entries, if it is not

function showTrouble(message) {
  trouble = message;
  const waiting = outbox().length ? " What you entered will be sent when it is back." : "";
  fill(document.getElementById("connection"), message && message + waiting);
}

let answers = 0; // counts states that were accepted, so that an overtaken poll can tell

async function accept({ camera = here.camera, ...table }, mayGoBack = false) {
  const known = here.table?.revision ?? 0;
  const news = table.revision > known || (mayGoBack && table.revision < known); // back: a restored backup
  if (news && table.rules_line !== here.table?.rules_line) here.rules = await atTable("/rules");
  const changed = news || JSON.stringify(camera) !== JSON.stringify(here.camera);
  if (news) [here.table, answers] = [table, answers + 1];
  here.camera = camera;
  if (changed) here.changed();
}

export async function refresh() {
  const before = answers;
  const state = await atTable(`?since=${here.table?.revision ?? 0}`, undefined, here.table ? 3 : 20);
  await accept(state, before === answers);
}

async function deliver({ body, draft }) {
  try {
    await accept(await atTable("/entries", body, 8));
  } catch (error) {
    if (error.status !== 409) throw error;
    const yes = await confirmed(error.message, ...error.answers);
    if (yes) await deliver({ body: { ...body, another: true } });
    else if (yes === undefined) return; // closed without an answer: the hand is kept
  }
  if (draft) remember(draft, null);
}

// An entry stays in the outbox until the laptop has taken or refused it. Its id makes a retry post once.
async function sendOutbox() {
  while (outbox().length) {
    const [item] = outbox();
    const done = () => keep(outbox().filter(({ body }) => body.id !== item.body.id));
    try {
      await deliver(item);
    } catch (error) {
      if (error.status === 0 || error.status >= 500) return showTrouble(error.status ? error.message : LOST);
      done();
      if (Date.now() - item.at > DOUBLE_TAP) error.message = `An earlier entry was not taken. ${error.message}`;
      throw error;
    }
    done();
  }
  showTrouble(null);
}

// After an entry the page redraws, and the second half of a double tap would land on something else.
let tapTimer;
function ignoreTaps() {
  const { style } = document.getElementById("page");
  style.pointerEvents = "none";
  clearTimeout(tapTimer);
  tapTimer = setTimeout(() => { style.pointerEvents = ""; }, 700);
}

let sending = null;
const flush = () => (sending ??= sendOutbox().finally(() => { sending = null; }));

// Resolves false if a draft was neither sent nor given up.
export async function post(events, { seen = here.table.revision, draft = null } = {}) {
  const [list, last] = [[events].flat(), outbox().at(-1)];
  const again = last && JSON.stringify(last.body.events) === JSON.stringify(list) && (draft || Date.now() - last.at < DOUBLE_TAP);
  if (!again) keep([...outbox(), { body: { id: newId(), by: here.me ?? "", seen, events: list }, draft, at: Date.now() }]);
  ignoreTaps();
  await flush().finally(ignoreTaps);
  if (outbox().length) toast("Not sent yet. It will go when the laptop is back.");
  return outbox().length > 0 || !draft || !recall(draft);
}

export function keepInStep() {
  let polling = false;
  async function poll() {
    if (polling || document.hidden) return;
    polling = true;
    try {
      await refresh();
      if (outbox().length && !sending) guarded(flush)();
      else if (trouble === LOST) showTrouble(null);
    } catch (error) {
      showTrouble(error.status ? error.message : LOST);
    }
    polling = false;
  }
  setInterval(poll, 1000);
  document.addEventListener("visibilitychange", poll);
}
