// The page's icons, as SVG strokes on a 24 by 24 grid.
const PATHS = {
  back: "M15 4l-8 8 8 8",
  next: "M9 5l7 7-7 7",
  close: "M5 5l14 14M19 5L5 19",
  tick: "M4 13l5 5L20 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 6h16M4 12h16M4 18h16",
  camera: "M3 8h4l2-3h6l2 3h4v12H3zM12 10a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
  picture: "M3 5h18v14H3zM3 17l6-6 5 5 2-2 5 4M16 9h.01",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM18 18h2v2h-2z",
  history: "M5 4h14v16l-3.5-2-3.5 2-3.5-2L5 20zM9 9h6M9 13h6",
  dice: "M4 4h16v16H4zM8.5 8.5h.01M12 12h.01M15.5 15.5h.01",
  coins: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8",
  people:
    "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M3 20a6 6 0 0 1 12 0M16 4.5a3.3 3.3 0 0 1 0 6M18 15a6 6 0 0 1 3 5",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  rules: "M4 7h9M17 7h3M4 17h3M11 17h9M13 5h4v4h-4zM7 15h4v4H7z",
  tile: "M6 3h12v18H6zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  screen: "M3 5h18v12H3zM8 21h8M12 17v4",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  share: "M12 15V3M8 7l4-4 4 4M5 12v9h14v-9",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  home: "M3 11l9-8 9 8M6 9v12h12V9",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3 3",
  scales: "M12 4v16M7 20h10M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 17h.01",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name, class: more = "" }: { name: IconName; class?: string }) {
  return (
    <svg class={`icon ${more}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
