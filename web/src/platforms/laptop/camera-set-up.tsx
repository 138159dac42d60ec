// The screen where the host marks each seat's area in the camera's picture, by two corners.
import { useState } from "preact/hooks";
import { call, type RequestOf, useAnswer } from "../../api";
import { t } from "../../lib/i18n";
import { replace } from "../../lib/router";
import { names, token } from "../../state/table";
import { BarButton, Button, Choice, Name, Notice, Screen, Waiting } from "../../ui";
import { fetchProposals } from "./proposals";

type Areas = RequestOf<"camera.set_up">["areas"];
type Box = Areas[string];
type Point = [x: number, y: number];

function Outline({ box: [x0 = 0, y0 = 0, x1 = 0, y1 = 0], name }: { box: Box; name?: string }) {
  const percent = (share: number) => `${share * 100}%`;
  const style = {
    left: percent(x0),
    top: percent(y0),
    width: percent(x1 - x0),
    height: percent(y1 - y0),
  };
  return (
    <div class="area" style={style}>
      {name && <span class="badge">{name}</span>}
    </div>
  );
}

export function CameraSetUp() {
  const asked = useAnswer("camera.look", {});
  const [marked, setMarked] = useState<Areas>();
  const [chosen, setChosen] = useState<string>();
  const [corner, setCorner] = useState<Point | null>(null);
  if (!asked.last) {
    return (
      <Screen title={t("Set up the camera")}>
        <Waiting {...asked} />
      </Screen>
    );
  }
  const { picture, enough, says } = asked.last;
  const areas = marked ?? asked.last.areas;
  const seats = names.value.flatMap((name, seat) => (name ? [{ id: String(seat), name }] : []));
  const places = [...seats, { id: "discards", name: t("Discards") }];
  const marking = chosen ?? places[0]?.id ?? "0";

  function mark(event: MouseEvent & { currentTarget: HTMLElement }): void {
    const frame = event.currentTarget.getBoundingClientRect();
    const within = (share: number) => Math.min(Math.max(share, 0), 1);
    const x = within((event.clientX - frame.left) / frame.width);
    const y = within((event.clientY - frame.top) / frame.height);
    setCorner(corner ? null : [x, y]);
    if (!corner) return;
    const [otherX, otherY] = corner;
    const box: Box = [
      Math.min(x, otherX),
      Math.min(y, otherY),
      Math.max(x, otherX),
      Math.max(y, otherY),
    ];
    const next = { ...areas, [marking]: box };
    setMarked(next);
    setChosen(places.find(({ id }) => !next[id])?.id ?? marking);
  }

  async function save(): Promise<void> {
    await call("camera.set_up", { token: token.value ?? "", areas });
    await fetchProposals(token.value ?? "", true);
    replace("display");
  }

  function choose(id: string): void {
    setChosen(id);
    setCorner(null);
  }

  return (
    <Screen
      title={t("Camera")}
      action={<BarButton icon="camera" label={t("Look again")} showLabel onClick={asked.retry} />}
      footer={
        <Button kind="main" disabled={Object.keys(areas).length === 0} onClick={save}>
          {t("Use it at this table")}
        </Button>
      }
    >
      <Notice tone={asked.error || !enough ? "ask" : "plain"}>
        {asked.error?.message ?? says}
      </Notice>
      <button type="button" class="marking" onClick={mark}>
        <img src={picture} alt={t("What the camera sees")} />
        {places.map(
          ({ id, name }) => areas[id] && <Outline key={id} box={areas[id]} name={name} />,
        )}
        {corner && <Outline box={[...corner, ...corner]} />}
      </button>
      <Choice
        label={t("Tap two opposite corners of the area for")}
        columns={places.length}
        options={places.map(({ id, name }) => ({ value: id, label: <Name>{name}</Name> }))}
        value={marking}
        onChange={choose}
      />
      <p class="muted small">
        {t("Leave the racks outside every area. Nothing outside them is read or shown.")}
      </p>
    </Screen>
  );
}
