// Point, and it reads. The file picker stays one tap away, and takes over from a refused camera.
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../../lib/i18n";
import type { PhotoPurpose } from "../../../lib/platform";
import { Button, Notice, pickFile, prompt, Sheet } from "../../../ui";
import { closeCamera, hasPicture, openCamera, Still } from "./camera";
import { type Sighted, watch } from "./watch";
import "./viewfinder.css";

const PICTURES = "image/*";

/** Until the app is next opened, so that nobody is asked at every hand. */
let wasRefused = false;

interface Props {
  purpose: PhotoPurpose;
  done(photo?: Blob): void;
}

function Outlines({ video, sighted }: { video: HTMLVideoElement; sighted: Sighted }) {
  const { videoWidth: width, videoHeight: height } = video;
  return (
    <svg viewBox={`0 0 ${width} ${height}`} class={sighted.isSteady ? "steady" : ""} aria-hidden>
      {sighted.boxes.map(([left, top, right, bottom], place) => (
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

function NoCamera({ done }: Pick<Props, "done">) {
  async function pick(camera: boolean): Promise<void> {
    const photo = await pickFile({ accept: PICTURES, camera });
    if (photo) done(photo);
  }
  const footer = (
    <>
      <Button icon="picture" onClick={() => pick(false)}>
        {t("Choose a photo")}
      </Button>
      <Button kind="main" icon="camera" onClick={() => pick(true)}>
        {t("Take a photo")}
      </Button>
    </>
  );
  return (
    <Sheet title={t("No live view")} onClose={() => done()} footer={footer}>
      <Notice>
        {t("The camera is not allowed here, or is in use. An ordinary photo will do.")}
      </Notice>
    </Sheet>
  );
}

function LiveView({ purpose, done, onFailure }: Props & { onFailure(error: Error): void }) {
  const video = useRef<HTMLVideoElement>(null);
  const [sighted, setSighted] = useState<Sighted>();
  const [isPicking, setPicking] = useState(false);

  // The camera rests while the picker is open, or it might take a photo of its own behind it.
  useEffect(() => {
    if (isPicking) return;
    const stop = new AbortController();
    async function run(): Promise<void> {
      const stream = await openCamera();
      if (stop.signal.aborted || !video.current) return closeCamera(stream);
      stop.signal.addEventListener("abort", () => closeCamera(stream));
      stream.getVideoTracks()[0]?.addEventListener("ended", () => onFailure(new Error("Lost.")));
      video.current.srcObject = stream;
      await video.current.play();
      const photo = await watch(video.current, purpose, setSighted, stop.signal);
      if (!photo || stop.signal.aborted) return;
      navigator.vibrate?.(30);
      done(photo);
    }
    run().catch((error) => stop.signal.aborted || onFailure(error));
    return () => stop.abort();
  }, [isPicking]);

  async function choose(): Promise<void> {
    setPicking(true);
    const photo = await pickFile({ accept: PICTURES });
    if (photo) done(photo);
    else setPicking(false);
  }

  async function shoot(): Promise<void> {
    if (!video.current || !hasPicture(video.current)) return;
    done(await new Still().take(video.current).photo());
  }

  const footer = (
    <>
      <Button icon="picture" onClick={choose}>
        {t("Choose a photo")}
      </Button>
      <Button kind="main" icon="camera" onClick={shoot}>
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
        {sighted && video.current && <Outlines video={video.current} sighted={sighted} />}
        <p role="status">{sighted?.says ?? t("Getting ready…")}</p>
      </div>
    </Sheet>
  );
}

function Viewfinder(props: Props) {
  const [hasFailed, setFailed] = useState(false);
  function fail(error: Error): void {
    wasRefused = ["NotAllowedError", "NotFoundError"].includes(error.name);
    setFailed(true);
  }
  return hasFailed ? <NoCamera done={props.done} /> : <LiveView {...props} onFailure={fail} />;
}

export async function takePhoto(purpose: PhotoPurpose): Promise<Blob | null> {
  if (wasRefused || !navigator.mediaDevices) return pickFile({ accept: PICTURES, camera: true });
  return (await prompt<Blob>((done) => <Viewfinder purpose={purpose} done={done} />)) ?? null;
}
