import { extractFacts } from "@firstread/syntax";

const facts = await extractFacts("class Cart(Base):\n    def total(self):\n        return 0\n", "python");
for (const { kind, name, startLine, endLine } of facts.symbols) console.log(kind, name, startLine, endLine);
// class Cart 1 3
// method total 2 3
