// The plain parts that screens are built from. None of them knows about mahjong.
import "./fonts.css";
import "./theme.css";
import "./layout.css";
import "./controls.css";

export * from "./ask";
export * from "./button";
export * from "./choices";
export * from "./fields";
export * from "./files";
export * from "./fit-text";
export * from "./icon";
export * from "./parts";
export * from "./screen";
export * from "./sheet";
export * from "./toast";
export { hideToast, toast, toastError } from "./toast-message";
