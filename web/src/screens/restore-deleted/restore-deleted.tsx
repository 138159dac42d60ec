// The screen that restores saved rules and tile sets that were deleted or replaced.
import { call, useAnswer } from "../../api";
import type { PutAway } from "../../api/types.gen";
import { t } from "../../lib/i18n";
import { dayAndTimeOf } from "../../lib/time";
import { Button, Row, Screen, toast, Waiting } from "../../ui";

function DeletedList({ area, title }: { area: "house" | "tile_sets"; title: string }) {
  const asked = useAnswer(`${area}.put_away`, {});
  async function restore({ id, name }: PutAway): Promise<void> {
    await call(`${area}.bring_back`, { id });
    toast(t("{name} is back.", { name }));
    asked.retry();
  }
  return (
    <>
      <h2>{title}</h2>
      {!asked.last && <Waiting {...asked} />}
      {asked.last?.items.length === 0 && (
        <p class="muted">{t("Nothing was forgotten or replaced.")}</p>
      )}
      {asked.last?.items.map((item) => (
        <Row
          key={item.id}
          title={item.name}
          detail={`${item.why === "forgotten" ? t("Forgotten") : t("Replaced")} · ${dayAndTimeOf(item.at)}`}
          end={
            <Button kind="link" onClick={() => restore(item)}>
              {t("Restore")}
            </Button>
          }
        />
      ))}
    </>
  );
}

export function RestoreDeleted() {
  return (
    <Screen title={t("Deleted rules and tile sets")}>
      <DeletedList area="house" title={t("Saved rules")} />
      <DeletedList area="tile_sets" title={t("Tile sets")} />
    </Screen>
  );
}
