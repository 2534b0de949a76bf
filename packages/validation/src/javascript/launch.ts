// The words of a command before its runner. Whatever is not known to be harmless is kept, or named as lacking.
import { redactSecrets } from "@firstread/inventory";

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
/** Programs, and their subcommands, that only start or watch what follows. */
const LAUNCHER =
  /^(?:.*\/\.bin\/)?(?:cross-env(?:-shell)?|env|export|set|time|exec|node|p?npx|bunx?|p?npm|yarn|run|x|run-[sp]|npm-run-all|concurrently|nyc|c8|istanbul|cover|--)$/;
/** Their flags for reports and debugging. Those of group 1 take a value. */
const HARMLESS_FLAG =
  /^(?:(?:nyc|c8) (-[rxneo]|--(?:reporter|exclude|include|extension|lines|branches|functions|statements|src|(?:reports?|temp)-dir\w*))|(?:nyc|c8) (?!-i|--require)-[^=]+|node --(?:inspect|trace|no-warnings|no-deprecation|disable-warning|enable-source-maps)[\w-]*|(?:npx|yarn) (?:-[sy]|--(?:yes|no|no-install|silent)))(=.*)?$/;
/** `node --experimental-vm-modules node_modules/jest/bin/jest.js` is how Jest is given ES modules. */
const NODE_OPTION =
  /^--(?:experimental-(?!loader)[\w-]+(?:=\w+)?|expose-gc|(?:conditions|max[-_]old[-_]space[-_]size)=[\w-]+)$/;
/** Wrappers that hand a command all its arguments, in the same folder. It follows their `--`, or else their options. */
const FORWARDER =
  /^(?:dotenv(?:x|-cli|-flow)?|env-cmd|doppler|infisical|op|aws-vault|xvfb-run|tsx|(?:ts|babel)-node|env -[iu]|(?:node|bunx?|nyc|c8) -.*)$/;

/** Adds the variables that the words set to `environment`. `forwards` is whether more arguments reach the runner. */
export function readLaunch(
  words: readonly string[],
  environment: Map<string, string>,
): { lacks: string[]; forwards: boolean } {
  const lacks: string[] = [];
  const rest = [...words];
  // This one hands its arguments to a second shell, unquoted.
  let forwards = !words.includes("cross-env-shell");
  let launcher = "";
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, value = ""] = ASSIGNMENT.exec(word) ?? [];
    const flag = HARMLESS_FLAG.exec(`${launcher} ${word}`);
    if (name !== undefined) environment.set(name, value);
    else if (LAUNCHER.test(word)) launcher = word.replace(/.*\//, "");
    else if (flag) rest.splice(0, flag[1] && !flag[2] ? 1 : 0);
    else if (NODE_OPTION.test(word))
      environment.set("NODE_OPTIONS", `${environment.get("NODE_OPTIONS") ?? ""} ${word}`.trim());
    else {
      const wrapper = word.startsWith("-") ? [launcher, word] : [word];
      const isKnown = FORWARDER.test(wrapper.join(" "));
      forwards &&= isKnown;
      wrapper.push(...rest.splice(0, !isKnown ? rest.length : wrapper[1] ? 0 : rest.indexOf("--") + 1));
      while (rest[0] && (rest[0].startsWith("-") || /^--?\w[^=]*$/.test(wrapper.at(-1) ?? "")))
        wrapper.push(...rest.splice(0, 1));
      lacks.push(redactSecrets(wrapper.join(" ")));
    }
  }
  return { lacks, forwards };
}
