export { AmbitionList, showAmbitions } from "./ambitions";
