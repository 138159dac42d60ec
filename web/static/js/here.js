// Where this phone is: at a table (its link holds the token) or on its own, and under which rules.
import { api } from "./api.js";
import { own } from "./dom.js";
import { t } from "./language.js";
import { recall, remember } from "./saved.js";

const token = /^\/t\/(\w+)/.exec(location.pathname)?.[1] ?? null;

export const here = {
  token,
  table: null,
  camera: null,
  rules: null,
  changed: () => {}, // the page on show listens here

  get names() {
    return this.table?.seats.map((seat) => seat.name) ?? ["My seat", "Right", "Across", "Left"].map(t);
  },
  get seatChoices() {
    return this.names.map((name, seat) => [seat, own(name)]);
  },
  get me() {
    return recall(`me:${token}`);
  },
  get mySeat() {
    const seat = this.table ? this.names.indexOf(this.me) : 0;
    return seat < 0 ? null : seat;
  },
  setting(key) {
    return this.rules.settings.find((setting) => setting.key === key);
  },
};

export async function useRules(rules) {
  here.rules = await api("rules/describe", { rules });
  remember("rules", here.rules.rules);
}
