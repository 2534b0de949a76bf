import { type Convention, declares, given } from "./convention.js";

/** pytest hands a test the fixtures that its parameters name. */
export const PYTEST: Convention[] = [
  ...given(
    "fixture",
    declares(
      "fixture",
      "python",
      /@(?:pytest(?:_asyncio)?\.)?fixture\b(?:\([^)]{0,2000}?\bname=["'](\w+)|[\s\S]{0,300}?\bdef (\w+))/g,
    ),
  ),
  {
    languages: "python",
    pattern:
      /(?:\bdef test\w*|fixture\b.{0,500}\n\s*(?:async )?def \w+|\.usefixtures)\((?!self\))([^)]{1,4000})\)/g,
    read(out, [, list = ""], index) {
      for (const [, name = ""] of list.matchAll(/(?:^|,)\s*["']?(\w+)/g))
        if (name !== "self") out.useKey("fixture", name, index);
    },
  },
];
