import { renderHtml, renderMarkdown } from "@firstread/report";

const page = {
  title: "Build times",
  blocks: [
    { type: "table", columns: ["Job", "Seconds"], rows: [["<lint>", { text: "12", note: "10 to 14" }]] },
    {
      type: "bars",
      title: "Time by job",
      axis: { label: "Seconds", min: 0, max: 20 },
      bars: [{ label: "<lint>", value: 12, low: 10, high: 14 }],
    },
  ],
};
console.log(renderMarkdown(page));
console.log(renderHtml(page).startsWith("<!doctype html>"));
