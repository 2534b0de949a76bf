import { openStore } from "@firstread/store";

const store = openStore(process.cwd());
const summary = await store.use((index) => `${index.files.length} files`);
console.log(summary);
store.close();
