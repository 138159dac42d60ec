// Draws a report as a picture for the group's chat. It is loaded only when a result may be sent.
import type { Highlight, Report, ShownDebt } from "../../api/types.gen";
import { isolated, t } from "../../lib/i18n";
import { money } from "../../state/money";
import { faceAddress } from "../../tiles/faces";
import {
  debtStateInWords,
  featsOf,
  groupsOf,
  isOpen,
  nameIn,
  potInWords,
  ranked,
  scoreOf,
  subtitleOf,
  titleOf,
} from "./report-words";

// Sizes are in the points of a 360-wide screen. The picture is always light.
const WIDTH = 360;
const SCALE = 3;
const MARGIN = 20;
const INSIDE = WIDTH - 2 * MARGIN;
const MOST_ROWS = 12;
const COLOURS = {
  felt: "#1f6c52",
  feltEdge: "#123f30",
  onFelt: "#fffdf7",
  onFeltMuted: "#c5e0d2",
  ruleOnFelt: "#4b8a74",
  gold: "#fdd466",
  sheet: "#faf2e2",
  rule: "#e3d5b8",
  ink: "#231a12",
  muted: "#66523c",
  gain: "#0f6a34",
  loss: "#ab1a22",
  ivory: "#fffdf8",
  winning: "#ffefb8",
  tileBack: "#d99a2b",
};

type Canvas = CanvasRenderingContext2D;

interface Style {
  size: number;
  colour: string;
  face?: "serif" | "bold";
  align?: CanvasTextAlign;
}

/** A band across the picture. `draw` paints it with its top at y = 0. */
interface Band {
  height: number;
  draw(): void;
}

function setStyle(canvas: Canvas, { size, colour, face, align = "left" }: Style): void {
  const family = `${face === "serif" ? '"Roboto Slab", ' : ""}Roboto, system-ui, sans-serif`;
  canvas.font = `${face ? 700 : 400} ${size}px ${family}`;
  canvas.fillStyle = colour;
  canvas.textAlign = align;
}

function widthOf(canvas: Canvas, text: string, style: Style): number {
  setStyle(canvas, style);
  return canvas.measureText(text).width;
}

/** Writes one line, in smaller letters if it would be wider than `room`. */
function write(canvas: Canvas, text: string, x: number, y: number, room: number, style: Style) {
  const size = style.size * Math.min(1, room / widthOf(canvas, text, style));
  setStyle(canvas, { ...style, size });
  canvas.fillText(text, x, y);
}

/** Breaks text into lines between words, but never within a right-to-left name. */
function wrapped(canvas: Canvas, text: string, room: number, style: Style): string[] {
  const lines: string[] = [];
  for (const word of text.match(/(?:\u2068[^\u2069]*\u2069+|[^ ])+/g) ?? []) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(canvas, longer, style) <= room)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function fillRounded(
  canvas: Canvas,
  colour: string,
  box: [number, number, number, number],
  radius: number,
) {
  const [x, y, width, height] = box;
  canvas.fillStyle = colour;
  canvas.beginPath(); // roundRect needs Safari 16
  canvas.moveTo(x + radius, y);
  canvas.arcTo(x + width, y, x + width, y + height, radius);
  canvas.arcTo(x + width, y + height, x, y + height, radius);
  canvas.arcTo(x, y + height, x, y, radius);
  canvas.arcTo(x, y, x + width, y, radius);
  canvas.fill();
}

const gap = (height: number): Band => ({ height, draw() {} });

/** Text that is only a little too long for one line shrinks to fit it. */
function paragraph(canvas: Canvas, text: string, style: Style, room = INSIDE): Band {
  const nearlyFits = text !== "" && widthOf(canvas, text, style) < room * 1.1;
  const lines = nearlyFits ? [text] : wrapped(canvas, text, room, style);
  const leading = Math.round(style.size * 1.32);
  return {
    height: lines.length * leading,
    draw() {
      for (const [place, line] of lines.entries()) {
        write(canvas, line, MARGIN, place * leading + style.size, room, style);
      }
    },
  };
}

function scoreColour(cents: number): string {
  if (cents === 0) return COLOURS.ink;
  return cents > 0 ? COLOURS.gain : COLOURS.loss;
}

function standingRow(canvas: Canvas, report: Report, player: Report["players"][number]): Band {
  const [left, right] = [MARGIN + 14, WIDTH - MARGIN - 14];
  const score = scoreOf(report, player);
  const scoreStyle: Style = {
    size: 21,
    colour: scoreColour(player.balance),
    face: "serif",
    align: "right",
  };
  const room = right - left - Math.min(widthOf(canvas, score, scoreStyle), 130) - 12;
  const nameStyle: Style = { size: 19, colour: COLOURS.ink, face: "serif" };
  if (widthOf(canvas, player.name, nameStyle) > room) nameStyle.size = 16;
  const names = wrapped(canvas, isolated(player.name), room, nameStyle);
  const feats = featsOf(report, player);
  const height = names.length * 20 + (feats ? 35 : 22);
  return {
    height,
    draw() {
      for (const [place, line] of names.entries()) {
        write(canvas, line, left, 27 + place * 20, room, nameStyle);
      }
      write(canvas, feats, left, height - 11, room, { size: 13, colour: COLOURS.muted });
      write(canvas, score, right, height / 2 + 7, 130, scoreStyle);
    },
  };
}

function stacked(canvas: Canvas, bands: Band[]): Band {
  return {
    height: bands.reduce((sum, band) => sum + band.height, 0),
    draw() {
      canvas.save();
      for (const band of bands) {
        band.draw();
        canvas.translate(0, band.height);
      }
      canvas.restore();
    },
  };
}

function standings(canvas: Canvas, report: Report): Band {
  const rule: Band = {
    height: 1,
    draw: () => fillRounded(canvas, COLOURS.rule, [MARGIN + 14, 0, INSIDE - 28, 1], 0),
  };
  const players = ranked(report).slice(0, MOST_ROWS);
  const rows = players.flatMap((player) => [rule, standingRow(canvas, report, player)]).slice(1);
  const content = stacked(canvas, [gap(3), ...rows, gap(3)]);
  return {
    height: content.height,
    draw() {
      fillRounded(canvas, COLOURS.sheet, [MARGIN, 0, INSIDE, content.height], 14);
      content.draw();
    },
  };
}

async function faceOf(tile: string): Promise<HTMLImageElement> {
  const drawing = document.querySelector(faceAddress(tile))?.innerHTML ?? "";
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="160" viewBox="0 0 60 80">${drawing}</svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  return image;
}

/** Lays a hand out in rows, never breaking a set. */
async function tiles(canvas: Canvas, best: Highlight): Promise<Band> {
  const [width, height, between] = [31, 41, 8];
  const placed: { face: HTMLImageElement; x: number; y: number; winning: boolean }[] = [];
  let [x, y] = [0, 0];
  for (const group of best.tiles?.flatMap(groupsOf) ?? []) {
    if (x > 0 && x + group.tiles.length * width > INSIDE) [x, y] = [0, y + height + between];
    for (const [place, tile] of group.tiles.entries()) {
      if (x + width > INSIDE) [x, y] = [0, y + height + between];
      placed.push({ face: await faceOf(tile), x: MARGIN + x, y, winning: group.winning === place });
      x += width;
    }
    x += between;
  }
  return {
    height: placed.length > 0 ? y + height + 3 : 0,
    draw() {
      for (const { face, x, y, winning } of placed) {
        fillRounded(canvas, COLOURS.tileBack, [x, y + 3, width - 1, height], 4);
        fillRounded(
          canvas,
          winning ? COLOURS.winning : COLOURS.ivory,
          [x, y, width - 1, height],
          4,
        );
        canvas.drawImage(face, x + 0.5, y + 1, width - 2, height - 2);
      }
    },
  };
}

function heading(canvas: Canvas, text: string): Band[] {
  return [
    gap(16),
    paragraph(canvas, text, { size: 14, colour: COLOURS.gold, face: "bold" }),
    gap(2),
  ];
}

async function bestHand(canvas: Canvas, best: Highlight): Promise<Band[]> {
  const words = paragraph(canvas, best.words, { size: 16, colour: COLOURS.onFelt, face: "serif" });
  const hand = await tiles(canvas, best);
  return [...heading(canvas, t("Best hand")), words, gap(hand.height > 0 ? 7 : 0), hand];
}

/** Who pays whom on the left, with no line break inside a name, and the amount on the right. */
function debtRow(canvas: Canvas, report: Report, debt: ShownDebt): Band {
  const colour = isOpen(debt) ? COLOURS.onFelt : COLOURS.onFeltMuted;
  const amountStyle: Style = { size: 16, colour, face: "serif", align: "right" };
  const amount = money(debt.cents, report.currency);
  const room = INSIDE - widthOf(canvas, amount, amountStyle) - 12;
  const name = (player: number) => nameIn(report, player).replaceAll(" ", "\u00a0");
  const words = t("{payer} pays {receiver}", {
    payer: name(debt.payer),
    receiver: name(debt.receiver),
  });
  const aside = [debt.why, debtStateInWords(debt)].filter(Boolean).join(" · ");
  const left = stacked(canvas, [
    gap(5),
    paragraph(canvas, words, { size: 15, colour }, room),
    paragraph(canvas, aside, { size: 12.5, colour: COLOURS.onFeltMuted }, room),
    gap(5),
  ]);
  return {
    height: left.height,
    draw() {
      left.draw();
      write(canvas, amount, WIDTH - MARGIN, 20, INSIDE, amountStyle);
    },
  };
}

function whoPays(canvas: Canvas, report: Report): Band[] {
  const rule: Band = {
    height: 0.5,
    draw: () => fillRounded(canvas, COLOURS.ruleOnFelt, [MARGIN, 0, INSIDE, 0.5], 0),
  };
  const rows = (report.debts ?? []).flatMap((debt) => [rule, debtRow(canvas, report, debt)]);
  return rows.length > 0 ? [...heading(canvas, t("Who pays whom")), ...rows.slice(1)] : [];
}

function paintFelt(canvas: Canvas, height: number): void {
  const [x, y] = [WIDTH / 2, height * 0.35];
  const felt = canvas.createRadialGradient(x, y, 0, x, y, Math.max(height * 0.8, WIDTH));
  felt.addColorStop(0, COLOURS.felt);
  felt.addColorStop(1, COLOURS.feltEdge);
  canvas.fillStyle = felt;
  canvas.fillRect(0, 0, WIDTH, height);
}

export async function drawPicture(report: Report): Promise<File> {
  // With no connection the face may be missing, and the picture does without it.
  await document.fonts.load('700 20px "Roboto Slab"', `A${report.currency}`).catch(() => []);
  const element = document.createElement("canvas");
  const canvas = element.getContext("2d");
  if (!canvas) throw new Error("This browser gives no canvas.");
  const muted: Style = { size: 14, colour: COLOURS.onFeltMuted };
  const unlisted = report.players.length - MOST_ROWS;
  const notes = [
    unlisted > 0 && t("{count} more players", { count: unlisted }),
    potInWords(report),
  ];
  const note = notes.filter(Boolean).join(" · ");
  const whole = stacked(canvas, [
    gap(22),
    paragraph(canvas, isolated(titleOf(report)), {
      size: 27,
      colour: COLOURS.onFelt,
      face: "serif",
    }),
    paragraph(canvas, subtitleOf(report), muted),
    gap(14),
    standings(canvas, report),
    gap(note ? 8 : 0),
    paragraph(canvas, note, muted),
    ...(report.best ? await bestHand(canvas, report.best) : []),
    ...whoPays(canvas, report),
    gap(22),
  ]);
  element.width = WIDTH * SCALE;
  element.height = Math.floor(whole.height * SCALE);
  canvas.scale(SCALE, SCALE);
  paintFelt(canvas, whole.height);
  whole.draw();
  const jpeg = await new Promise<Blob | null>((done) => element.toBlob(done, "image/jpeg", 0.92));
  if (!jpeg) throw new Error("The picture could not be encoded.");
  const name = ["mahjong", report.scope === "season" ? "season" : report.at?.slice(0, 10)];
  return new File([jpeg], `${name.filter(Boolean).join("-")}.jpg`, { type: jpeg.type });
}
