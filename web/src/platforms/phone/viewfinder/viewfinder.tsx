// The live viewfinder, which takes a photo by itself. The phone's camera app is one tap away.
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../lib/i18n";
import { saved } from "../../../lib/local-storage";
import type { PhotoPurpose } from "../../../lib/platform";
import { Button, Grid, Notice, pickFile, prompt, Sheet, Switch, toast } from "../../../ui";
import { autoCapture, capture, type Preview } from "./auto-capture";
import { hasPicture, timeOutWithoutFrames } from "./frames";
import { chooseNextLens, closeCamera, forgetLens, type OpenCamera, openCamera } from "./lenses";
import "./viewfinder.css";

const PICTURES = "image/*";

/** Whether the player prefers the camera app. iOS asks to allow the live view at most hands. */
const usesCameraApp = saved("camera-app", false);
/** Until the app is next opened, so that nobody is asked at every hand. */
let wasRefused = false;

type Failure = "refused" | "unavailable" | "no_frames";

interface Props {
  purpose: PhotoPurpose;
  done(photo?: Blob): void;
}

/** Opens the camera app, and once it has given a photo, uses it from then on. */
async function switchToCameraApp(): Promise<Blob | null> {
  const photo = await pickFile({ accept: PICTURES, camera: true });
  if (photo) usesCameraApp.value = true;
  return photo;
}

function Outlines({ video, preview }: { video: HTMLVideoElement; preview: Preview }) {
  const { videoWidth: width, videoHeight: height } = video;
  return (
    <svg viewBox={`0 0 ${width} ${height}`} class={preview.isSteady ? "steady" : ""} aria-hidden>
      {preview.boxes.map(([left, top, right, bottom], place) => (
        <rect
          key={place}
          x={left * width}
          y={top * height}
          width={(right - left) * width}
          height={(bottom - top) * height}
        />
      ))}
    </svg>
  );
}

function NoLiveView({ failure, done }: { failure: Failure } & Pick<Props, "done">) {
  const finish = (photo: Blob | null) => photo && done(photo);
  const footer = (
    <>
      <Button icon="picture" onClick={() => pickFile({ accept: PICTURES }).then(finish)}>
        {t("Choose a photo")}
      </Button>
      <Button kind="main" icon="camera" onClick={() => switchToCameraApp().then(finish)}>
        {t("Use my camera app")}
      </Button>
    </>
  );
  return (
    <Sheet title={t("No live view")} onClose={() => done()} footer={footer}>
      <Notice>
        {failure === "no_frames"
          ? t("The camera sends no picture. An ordinary photo will do.")
          : t("The camera is not allowed here, or is in use. An ordinary photo will do.")}
      </Notice>
    </Sheet>
  );
}

function failureOf(error: Error): Failure {
  return ["NotAllowedError", "NotFoundError"].includes(error.name) ? "refused" : "unavailable";
}

function LiveView({ purpose, done, fail }: Props & { fail(failure: Failure): void }) {
  const video = useRef<HTMLVideoElement>(null);
  const [camera, setCamera] = useState<OpenCamera>();
  const [preview, setPreview] = useState<Preview>();
  const [isPlaying, setPlaying] = useState(false);
  const [isPicking, setPicking] = useState(false);
  const [lensSwitches, setLensSwitches] = useState(0);

  // The camera is closed while a picker is open, or it might take a photo of its own behind it.
  useEffect(() => {
    if (isPicking) return;
    const stop = new AbortController();
    async function run(): Promise<void> {
      const opened = await openCamera();
      const { stream } = opened;
      if (stop.signal.aborted || !video.current) return closeCamera(stream);
      stop.signal.addEventListener("abort", () => closeCamera(stream));
      stream.getVideoTracks()[0]?.addEventListener("ended", () => fail("unavailable"));
      setCamera(opened);
      timeOutWithoutFrames(video.current, stop.signal, () => {
        forgetLens(); // it may be a depth sensor that the player switched to
        fail("no_frames");
      });
      video.current.srcObject = stream;
      await video.current.play();
      setPlaying(true);
      const photo = await autoCapture(video.current, purpose, setPreview, stop.signal);
      if (!photo || stop.signal.aborted) return;
      navigator.vibrate?.(30);
      done(photo);
    }
    run().catch((error) => stop.signal.aborted || fail(failureOf(error)));
    return () => {
      stop.abort();
      setPlaying(false);
      setPreview(undefined);
    };
  }, [isPicking, lensSwitches]);

  async function pickWith(picker: () => Promise<Blob | null>): Promise<void> {
    setPicking(true);
    const photo = await picker();
    if (photo) done(photo);
    else setPicking(false);
  }

  function switchLens(): void {
    if (camera) chooseNextLens(camera);
    setLensSwitches(lensSwitches + 1);
  }

  async function shoot(): Promise<void> {
    if (video.current && hasPicture(video.current)) done(await capture(video.current));
  }

  const footer = (
    <>
      <Grid columns={2}>
        <Button onClick={() => pickWith(() => pickFile({ accept: PICTURES }))}>
          {t("Choose a photo")}
        </Button>
        <Button onClick={() => pickWith(switchToCameraApp)}>{t("Use my camera app")}</Button>
      </Grid>
      <Button kind="main" icon="camera" disabled={!isPlaying} onClick={shoot}>
        {t("Take it now")}
      </Button>
    </>
  );
  return (
    <Sheet
      title={t("Point, and it reads")}
      class="viewfinder"
      onClose={() => done()}
      footer={footer}
    >
      <div class="live">
        <video ref={video} muted playsInline aria-label={t("What the camera sees")} />
        {preview && video.current && <Outlines video={video.current} preview={preview} />}
        <p role="status">{preview?.says ?? t("Getting ready…")}</p>
        {camera && camera.lenses.length > 1 && (
          <Button class="switch-lens" onClick={switchLens}>
            {t("Other lens")}
          </Button>
        )}
      </div>
    </Sheet>
  );
}

function Viewfinder(props: Props) {
  const [failure, setFailure] = useState<Failure>();
  function fail(why: Failure): void {
    wasRefused = why === "refused";
    setFailure(why);
  }
  if (failure) return <NoLiveView failure={failure} done={props.done} />;
  return <LiveView {...props} fail={fail} />;
}

function returnToLiveView(): void {
  usesCameraApp.value = false;
  wasRefused = false;
}

/** The row of Settings that chooses between the live view and the camera app. */
export function CameraAppSwitch() {
  return (
    <Switch
      label={t("Use my camera app")}
      checked={usesCameraApp.value}
      onChange={(on) => {
        if (on) usesCameraApp.value = true;
        else returnToLiveView();
      }}
    />
  );
}

/** Takes a photo with the live view or the camera app. Null if the player takes none. */
export async function takePhoto(purpose: PhotoPurpose): Promise<Blob | null> {
  if (navigator.mediaDevices && !usesCameraApp.value && !wasRefused) {
    return (await prompt<Blob>((done) => <Viewfinder purpose={purpose} done={done} />)) ?? null;
  }
  const photo = await pickFile({ accept: PICTURES, camera: true });
  // Somebody who backs out of the camera app may be looking for the way back.
  if (!photo && usesCameraApp.value) {
    toast(t("Photos use your camera app."), { label: t("Use live view"), run: returnToLiveView });
  }
  return photo;
}
