// The phone's back camera, and still pictures from it.

/** About as many pixels as the reader uses, in the shape that fits the longest row of tiles. */
const WANTED = { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } };
const JPEG_QUALITY = 0.92;

export function openCamera(): Promise<MediaStream> {
  return navigator.mediaDevices.getUserMedia({ video: WANTED, audio: false });
}

export function closeCamera(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

export function hasPicture(video: HTMLVideoElement): boolean {
  return video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth > 0 && !video.paused;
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

  photo(): Promise<Blob> {
    return jpegOf(this.whole);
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
