export { AmbitionList, showAmbitions, useAmbitions } from "./ambitions";
