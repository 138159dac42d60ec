import { api } from "../api.js";
import { h, link, own } from "../dom.js";

export const title = "All tables";

export async function open() {
  const { tables } = await api("tables");
  const when = (at) => at && new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(".stack", link("Start a table", "#/start", "main"), !tables.length && h("p", "No night has been played yet."),
    tables.map(({ token, players, at }) => h("section.card", h("strong", own(players.join(", "))), h("small", when(at)),
      h(".grid", link("Open", `/t/${token}`), link("QR code", `/t/${token}#/invite`)))));
}
