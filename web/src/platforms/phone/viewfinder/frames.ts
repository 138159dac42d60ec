// Takes still frames from the camera's video, and notices when none come.

const JPEG_QUALITY = 0.92;
/** A slow camera starts in two or three. */
const SECONDS_WITHOUT_FRAMES = 6;

export function hasPicture(video: HTMLVideoElement): boolean {
  return video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0 && !video.paused;
}

/**
 * Calls `onTimeout` once the video has had no new frame for some seconds. A Home Screen app on iOS
 * can be given a stream that reports no error and never plays (WebKit bug 252465). Seconds are
 * counted one by one, and only while the page is in view.
 */
export function timeOutWithoutFrames(
  video: HTMLVideoElement,
  stop: AbortSignal,
  onTimeout: () => void,
): void {
  let seconds = 0;
  let playedTo = -1;
  const timer = setInterval(() => {
    const isPlaying = hasPicture(video) && video.currentTime !== playedTo;
    playedTo = video.currentTime;
    seconds = isPlaying || document.hidden ? 0 : seconds + 1;
    if (seconds === SECONDS_WITHOUT_FRAMES) onTimeout();
  }, 1000);
  stop.addEventListener("abort", () => clearInterval(timer));
}

/** One frame, held so that the picture that was judged steady is the very one that is read. */
export class Still {
  private readonly whole = document.createElement("canvas");
  private readonly small = document.createElement("canvas");

  take(video: HTMLVideoElement): this {
    draw(video, this.whole, video.videoWidth, video.videoHeight);
    return this;
  }

  shrunk(longSide: number): Promise<Blob> {
    const { width, height } = this.whole;
    const scale = Math.min(1, longSide / Math.max(width, height));
    draw(this.whole, this.small, Math.round(width * scale), Math.round(height * scale));
    return jpegOf(this.small);
  }

  asPhoto(): Promise<Blob> {
    return jpegOf(this.whole);
  }

  /** Frees the pixels now. iOS counts a canvas against a limit until it is collected. */
  free(): void {
    this.whole.width = 0;
    this.small.width = 0;
  }
}

function draw(source: CanvasImageSource, canvas: HTMLCanvasElement, width: number, height: number) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("There is no memory for a canvas.");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(source, 0, 0, width, height);
}

function jpegOf(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const done = (file: Blob | null) => (file ? resolve(file) : reject(new Error("No picture.")));
    canvas.toBlob(done, "image/jpeg", JPEG_QUALITY);
  });
}
