// The pictures of the tile faces. They are bundled in the script, so tiles still draw offline.
import sprite from "../../../datasets/samples/faces.svg?raw";

const faces = new DOMParser().parseFromString(sprite, "image/svg+xml").documentElement;
faces.setAttribute("class", "unseen");
faces.setAttribute("aria-hidden", "true");
document.body.append(faces);

export const faceAddress = (tile: string) => `#t${tile}`;
