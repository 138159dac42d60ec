// A stand-in for the service, which keeps the requests that it took and can be made to fail.
import { signal } from "@preact/signals";
import { ApiError, type RequestOf } from "../../src/api/call";
import type { Posted } from "../../src/api/types.gen";
import { walk } from "../../src/lib/navigation-stack";
import { type Incoming, type Outgoing, type Platform, setPlatform } from "../../src/lib/platform";
import { forgetTable } from "../../src/sync/cached-table";
import { connectionError } from "../../src/sync/receive-table";

type Post = RequestOf<"tables.post">;

export const isStarting = signal(false);
let count = 0;

export class FakeTable {
  readonly token: string;
  taken: Post[] = [];
  withdrawn: string[] = [];
  /** "down" never hears a call. "mute" acts on it, and its answer is lost. */
  line: "up" | "down" | "mute" = "up";
  /** Calls wait for this, as they do for a phone's engine. */
  gate: Promise<void> = Promise.resolve();
  exists = true;
  /** Returns an answer in place of taking the post. */
  object: (post: Post) => Incoming | Posted["question"] | undefined = () => undefined;

  /** Makes this the platform's table, and opens it in the page. */
  constructor(kind: Platform["kind"] = "laptop") {
    count += 1;
    this.token = `table${count}`;
    const transport = (outgoing: Outgoing) => this.answer(outgoing);
    const phone = kind === "phone" ? { version: "1", isStarting } : {};
    setPlatform({ kind, transport, ...phone } as Platform);
    forgetTable();
    connectionError.value = null;
    walk([`#/t/${this.token}`]);
  }

  get view() {
    const wins = this.taken.filter(({ events }) => events[0]?.kind === "win").length;
    const players = ["Lola", "Ben"].map((name, seat) => ({ name, seat }));
    const recent = [{ at: new Date().toISOString() }];
    const revision = this.taken.length + 1;
    return { revision, hand: wins + 1, rules_line: 1, players, recent, ended: null, idle: false };
  }

  private post(request: Post): Incoming {
    const objection = this.object(request);
    if (objection && "status" in objection) return objection;
    const known = [...this.withdrawn, ...this.taken.map(({ id }) => id)].includes(request.id);
    if (!objection && !known) this.taken.push(request);
    return { status: 200, body: { table: this.view, question: objection ?? null } };
  }

  private act({ name, request }: Outgoing): Incoming {
    if (!this.exists) return { status: 404, body: { error: "No such table." } };
    if (name === "tables.post") return this.post(request as Post);
    if (name === "tables.withdraw") {
      const { id } = request as { id: string };
      this.withdrawn.push(id);
      this.taken = this.taken.filter((post) => post.id !== id);
    }
    return { status: 200, body: { table: this.view, rules: {} } };
  }

  private async answer(outgoing: Outgoing): Promise<Incoming> {
    await this.gate;
    const incoming = this.line === "down" ? null : this.act(outgoing);
    if (!incoming || this.line === "mute") throw new ApiError("No answer.", 0);
    return incoming;
  }
}
