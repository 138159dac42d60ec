// The interface for what differs between a laptop that shares a table and a phone by itself.
// main.tsx supplies one of the two, so that no lower layer imports a platform.
import type { ReadonlySignal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { Params } from "./router";

export type Language = "en" | "fil" | "zh-Hant";

export interface Outgoing {
  name: string;
  request: unknown;
  attachment?: Blob;
  language: Language;
  seconds: number; // after which a laptop counts as gone
}

/** As in HTTP. Unless the status is 200, the body is `{error, id}`. */
export interface Incoming {
  status: number;
  body: unknown;
}

export type Routes = Record<string, ComponentType<{ params: Params }>>;

/** What a photo is of, so that a viewfinder knows what to wait for. */
export type PhotoPurpose = "hand" | "garden" | "tiles" | "lesson";

export interface Platform {
  kind: "laptop" | "phone";
  /** Changes with every build. Given where the last table may be cached: on a phone by itself. */
  version?: string;
  /** True while calls wait for a phone's engine to start. */
  isStarting?: ReadonlySignal<boolean>;
  /** True once a phone has the whole engine, so that a call downloads nothing. */
  hasEngine?: ReadonlySignal<boolean>;
  /** How far a phone's download of the photo reader is. Null once it is all there. */
  readerDownload?: ReadonlySignal<{ fraction: number; isStalled: boolean } | null>;
  /** Runs first, before the address is read. */
  start(): void;
  /** Throws an ApiError with status 0 if no answer comes. */
  transport(outgoing: Outgoing): Promise<Incoming>;
  sampleAddress: string;
  /** In place of the file picker. */
  takePhoto?(purpose: PhotoPurpose): Promise<Blob | null>;
  /** In place of a download. */
  saveFile?(file: File): Promise<void>;
  /** Returns, once, the file or text that another app shared with this one. */
  takeSharedFile?(): Promise<File | null>;
  /** While it holds a screen, that is drawn in place of the address's own. */
  takeover?: ReadonlySignal<ComponentType | null>;
  /** Runs after each poll of a table that was answered. */
  afterPoll?(token: string): Promise<void>;
  routes: Routes;
  tableRoutes: Routes;
  /** Above every screen. */
  Banner?: ComponentType;
  /** On Home's felt, under the title. */
  HomeExtras?: ComponentType;
  /** Rows of Home's More, and of the table's. */
  HomeMenu?: ComponentType;
  TableMenu?: ComponentType;
  /** In the table's bar, and over its seats. */
  TableActions?: ComponentType;
  TableExtras?: ComponentType;
}

/** The platform that this page runs on. It is set before anything is drawn or called. */
export let platform: Platform;

export function setPlatform(chosen: Platform): void {
  platform = chosen;
}
