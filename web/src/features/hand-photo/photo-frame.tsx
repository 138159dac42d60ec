// Draws a part of a photo, with outlines over it. It is a canvas because Chromium keeps every
// <img> that it has shown decoded, at 4 MB each, and a night has dozens.
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Box } from "../hand-model/hand-state";

function opened(dataAddress: string): Promise<ImageBitmap> {
  const text = atob(dataAddress.slice(dataAddress.indexOf(",") + 1));
  return createImageBitmap(new Blob([Uint8Array.from(text, (byte) => byte.charCodeAt(0))]));
}

/** Draws the photo so that its view lies exactly under the SVG's outlines. */
function paint(canvas: HTMLCanvasElement, svg: SVGElement, bitmap: ImageBitmap, props: Props) {
  const [width, height] = props.size ?? [bitmap.width, bitmap.height];
  const [left, top, right, bottom] = props.view ?? [0, 0, width, height];
  const room = svg.getBoundingClientRect();
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const scale = Math.min(room.width / (right - left), room.height / (bottom - top));
  pen.imageSmoothingQuality = "high";
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(room.width / 2, room.height / 2);
  pen.scale(scale, scale);
  pen.drawImage(bitmap, -(left + right) / 2, -(top + bottom) / 2, width, height);
}

interface Props {
  picture: string;
  size?: readonly [number, number]; // of the whole photo, in the units of `view` and of the children
  view?: Box;
  kind: string;
  label: string;
  children?: ComponentChildren; // SVG shapes
}

export function PhotoFrame(props: Props) {
  const { picture, size, view, kind, label, children } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  useEffect(() => {
    const [surface, overlay] = [canvas.current, svg.current];
    if (!surface || !overlay) return;
    const bitmap = opened(picture);
    let isShown = true;
    const sizes = new ResizeObserver(async () => {
      const ready = await bitmap;
      if (isShown) paint(surface, overlay, ready, props);
    });
    sizes.observe(surface);
    return () => {
      isShown = false;
      sizes.disconnect();
      void bitmap.then((ready) => ready.close());
    };
  }, [picture, view?.join()]);

  const viewBox = view && `${view[0]} ${view[1]} ${view[2] - view[0]} ${view[3] - view[1]}`;
  const shape = { "--shape": size?.join(" / ") };
  return (
    <span class={`photo-frame ${kind}`} style={shape} role="img" aria-label={label}>
      <canvas ref={canvas} />
      <svg ref={svg} viewBox={viewBox} aria-hidden="true">
        {children}
      </svg>
    </span>
  );
}
