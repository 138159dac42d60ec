// Opens the phone's main back lens, or the one that the player switched to.
import { saved } from "../../../lib/local-storage";

/** About as many pixels as the reader uses, in the shape that fits the longest row of tiles. */
const SIZE = { width: { ideal: 2560 }, height: { ideal: 1920 } };
/** Chrome on Android names a lens by its number, as in "camera2 0, facing back". */
const ANDROID_BACK = /^camera2? (\d+), facing back/;
/** Errors that another lens would only repeat. */
const REFUSALS = ["NotAllowedError", "SecurityError"];

export interface Lens {
  id: string;
  label: string;
}

/** The label is kept too, because Safari gives a lens another id at each visit. */
const chosenLens = saved<Lens | null>("camera-lens", null);

export interface OpenCamera {
  stream: MediaStream;
  /** Every lens that faces away from the player, the main one first. */
  lenses: Lens[];
}

function facesThePlayer(device: MediaDeviceInfo): boolean {
  const facing = (device as InputDeviceInfo).getCapabilities?.().facingMode ?? [];
  return facing.includes("user") || /\bfront\b/i.test(device.label);
}

const androidNumber = ({ label }: Lens) => Number(ANDROID_BACK.exec(label)?.[1] ?? 1000);

/** Lists the back lenses. It is empty until the camera is allowed, since labels are hidden. */
async function backLenses(): Promise<Lens[]> {
  const devices = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  return devices
    .filter((device) => device.kind === "videoinput" && device.label && !facesThePlayer(device))
    .map(({ deviceId, label }) => ({ id: deviceId, label }))
    .sort((one, other) => androidNumber(one) - androidNumber(other));
}

/**
 * The player's lens, or else Android's lowest-numbered, which is the main one: asked only for a
 * back camera, it may give an ultra-wide or a fixed-focus lens. Other browsers choose well.
 */
function preferredLens(lenses: Lens[]): Lens | undefined {
  const chosen = chosenLens.value;
  return (
    lenses.find(({ id }) => id === chosen?.id) ??
    lenses.find(({ label }) => label === chosen?.label) ??
    lenses.find(({ label }) => ANDROID_BACK.test(label))
  );
}

function placeOf(stream: MediaStream, lenses: Lens[]): number {
  const inUse = stream.getVideoTracks()[0]?.getSettings().deviceId;
  return lenses.findIndex(({ id }) => id === inUse);
}

/** Opens that lens, or any back lens if none is given or it will not start. */
async function openLens(lens: Lens | undefined): Promise<MediaStream> {
  const which = lens ? { deviceId: { exact: lens.id } } : { facingMode: "environment" };
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } });
  } catch (error) {
    if (!lens || REFUSALS.includes((error as Error).name)) throw error;
    return openLens(undefined);
  }
}

export async function openCamera(): Promise<OpenCamera> {
  const tried = preferredLens(await backLenses());
  const stream = await openLens(tried);
  const lenses = await backLenses();
  const wanted = preferredLens(lenses);
  if (tried || !wanted || wanted === lenses[placeOf(stream, lenses)]) return { stream, lenses };
  closeCamera(stream); // many phones run only one lens at a time
  return { stream: await openLens(wanted), lenses };
}

export function closeCamera(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

/** Remembers the next lens, for `openCamera` to open from now on. */
export function chooseNextLens({ stream, lenses }: OpenCamera): void {
  // Counted from the chosen one, so that a lens that would not start is passed over.
  const chosen = preferredLens(lenses);
  const place = chosen ? lenses.indexOf(chosen) : placeOf(stream, lenses);
  chosenLens.value = lenses[(place + 1) % lenses.length] ?? null;
}

/** Goes back to the main lens. */
export function forgetLens(): void {
  chosenLens.value = null;
}
