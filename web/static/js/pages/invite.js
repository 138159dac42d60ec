import { h, own } from "../dom.js";
import { atTable } from "../table/sync.js";

export const title = "Invite the others";

export async function open() {
  const { link, qr } = await atTable("/invitation");
  return h("section.card", h("p", "Join this Wi-Fi, then point your phone's camera at the code."),
    h("img.qr", { src: qr, alt: "QR code of this table's link" }), h("p.summary", own(link)),
    h("small", "Anyone with this link can see and change this table."));
}
