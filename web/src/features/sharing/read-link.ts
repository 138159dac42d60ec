// Reads the report in a night's link, with no engine. The link is untrusted input.
// companion/service/sharing/link_format.py writes this format; docs/sharing.md describes it.
import { Inflate, strToU8 } from "fflate";
import * as v from "valibot";
import dictionary from "../../../../companion/service/sharing/link_dictionary_1.json";
import type { Report } from "../../api/types.gen";
import { ReportSchema } from "./report-schema";

const VERSION = 1;
const LONGEST_CODE = 20_000;
const LARGEST_UNPACKED = 500_000;
const BYTES_AT_A_TIME = 256; // deflate expands at most 1,032 times, so little past the limit is made

const CODE = /^(\d{1,4})\.([\w-]+)\.([0-9a-f]{8})/; // a chat app may add to the end
const START_OF_A_CODE = /^(\d{1,4}(\.([\w-]+(\.[0-9a-f]{0,7})?)?)?)?(…|\.\.\.)?$/;

export type LinkFault = "cut short" | "altered" | "newer" | "too large";

function crc32(text: string): number {
  let crc = ~0;
  for (const byte of strToU8(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit += 1) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/** Returns the text in the packed part, or null as soon as it passes the limit. */
function inflated(packed: string): string | null {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = strToU8(binary, true);
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let size = 0;
  const stream = new Inflate({ dictionary: strToU8(dictionary.join("")) }, (chunk) => {
    size += chunk.length;
    text += decoder.decode(chunk, { stream: true });
  });
  for (let start = 0; start < bytes.length; start += BYTES_AT_A_TIME) {
    const end = start + BYTES_AT_A_TIME;
    stream.push(bytes.subarray(start, end), end >= bytes.length);
    if (size > LARGEST_UNPACKED) return null;
  }
  return text;
}

/** Puts back the running totals, which a link leaves out to save room. */
function withTotals(report: Report): Report {
  let totals = report.players.map(() => 0);
  for (const line of report.lines ?? []) {
    totals = totals.map((total, player) => total + (line.amounts[player] ?? 0));
    line.totals = totals;
  }
  return report;
}

/** Returns the report in a link's code, which is what follows "#/night?n=", or why there is none. */
export function readLink(code: string): Report | LinkFault {
  if (Number(/^(\d{1,4})\./.exec(code)?.[1]) > VERSION) return "newer";
  if (code.length > LONGEST_CODE) return "too large";
  const [, version, packed, checksum] = CODE.exec(code) ?? [];
  if (!packed || !checksum) return START_OF_A_CODE.test(code) ? "cut short" : "altered";
  if (Number(version) !== VERSION || crc32(packed) !== Number.parseInt(checksum, 16)) {
    return "altered";
  }
  try {
    const text = inflated(packed);
    if (text === null) return "too large";
    const [firstRow = ""] = text.split("\n", 1);
    return withTotals(v.parse(ReportSchema, JSON.parse(firstRow)));
  } catch {
    return "altered";
  }
}
