// Ends the night, asking first what becomes of the jai alai, and reopens it.
import { call } from "../../api";
import type { TableView } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { goHome } from "../../lib/router";
import { money } from "../../state/money";
import { nameOf, token } from "../../state/table";
import { moment, post } from "../../sync/outbox";
import { ask, Button, Choice, prompt, Sheet } from "../../ui";

/** Gives the player who holds the pot until next time, "return", or undefined if not answered. */
function askAboutThePot(view: TableView): Promise<number | "return" | undefined> {
  const seated = view.seats.filter((person) => person !== null);
  const title = t("What happens to the {amount} in the jai alai?", { amount: money(view.pot) });
  return prompt<number | "return">((done) => (
    <Sheet title={title} onClose={() => done()}>
      <Choice
        label={t("It stays for next time, with the markers. Who holds it?")}
        columns={2}
        options={seated.map((person) => ({ value: person, label: nameOf(person) }))}
        value={undefined}
        onChange={done}
      />
      <Button onClick={() => done("return")}>{t("The antes go back")}</Button>
      {/* This opens where End the night was, so a slow double tap decides nothing. */}
      <Button onClick={() => done()}>{t("Not now")}</Button>
    </Sheet>
  ));
}

export async function endNight(view: TableView): Promise<void> {
  const began = moment();
  const answer = view.pot > 0 ? await askAboutThePot(view) : "return";
  if (answer === "return") await post({ kind: "end", pot: "return" }, began);
  if (typeof answer !== "number") return;
  await post(
    [
      { kind: "pot_holder", player: answer },
      { kind: "end", pot: "keep" },
    ],
    began,
  );
}

/** Asks before play carries on from a night that was sent away, since it may have gone on. */
async function mayCarryOn(at: string): Promise<boolean> {
  if (!(await call("groups.offer", { token: at })).sent_away) return true;
  const played = await ask({
    title: t("Has anyone played since?"),
    text: t("This night was sent to the group, so another phone may have the score now."),
    choices: [
      { value: false, label: t("No, carry on here"), main: true },
      { value: true, label: t("Yes, open their link first") },
    ],
  });
  if (played) goHome("open");
  if (played !== false) return false;
  await call("groups.mark_sent", { token: at, sent: false });
  return true;
}

export async function reopenNight(): Promise<void> {
  if (await mayCarryOn(token.value ?? "")) await post({ kind: "resume" });
}
