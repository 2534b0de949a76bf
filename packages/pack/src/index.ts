export { renderPack } from "@firstread/report";
export { buildPack, type PackInput } from "./build-pack.js";
export { packFiles } from "./pack-files.js";
