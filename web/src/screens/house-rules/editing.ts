// What the parts of the house rules editor share.
import { type AnswerOf, call, type RequestOf } from "../../api";
import type { Description } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { toast } from "../../ui";

export type Editor = AnswerOf<"house.editor">;
export type Section = Editor["sections"][number];
export type Setting = Section["settings"][number];

/** The rules being edited, and the means to change them. */
export interface Editing {
  editor: Editor;
  atTable: boolean;
  use(rules: Description): void;
  change(change: Omit<RequestOf<"house.change">, "rules">): Promise<void>;
  close(): void;
}

/** For a step that puts other rules in the place of these: one tap brings these back. */
export function offerUndo({ editor, use }: Editing, said: string): void {
  const run = async () => use(await call("house.describe", { rules: editor.rules }));
  toast(said, { label: t("Undo"), run });
}
