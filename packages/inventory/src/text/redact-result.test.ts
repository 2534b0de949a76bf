import { InputError } from "@firstread/contracts";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { redactSecrets } from "./redact.js";
import { redactError, redactResult } from "./redact-result.js";

const TOKEN = ["gh", "p_", "a1B2c3D4e5F6".repeat(3)].join("");

describe("redactResult", () => {
  it("redacts at any depth, changes no argument, and settles at once", () => {
    const wrappers = fc.array(fc.constantFrom("[]", "text", "message", "command", "unheardOf"), {
      maxLength: 5,
    });
    fc.assert(
      fc.property(wrappers, fc.jsonValue(), (keys, other) => {
        const wrap = (text) =>
          keys.reduce((inner, key) => (key === "[]" ? [other, inner] : { other, [key]: inner }), text);
        const given = wrap(`run ${TOKEN} now`);
        const redacted = redactResult(given);
        expect(redacted).toEqual(wrap("run [REDACTED] now"));
        expect(given).toEqual(wrap(`run ${TOKEN} now`));
        expect(redactResult(redacted)).toBe(redacted);
      }),
      { seed: 1 },
    );
  });

  it("leaves paths, ids and what is not plain data whole", () => {
    const path = `fixtures/key-${"0a1b".repeat(8)}.json`;
    expect(redactSecrets(path)).not.toBe(path);
    const result = { path, stalePaths: [path], taskId: TOKEN, bytes: new Uint8Array(2), when: new Date(0) };
    expect(redactResult(result)).toBe(result);
  });

  it("judges quoted source as its file, and a reason as prose", () => {
    const text = "password=hashed4you";
    expect(redactResult({ path: "a.py", hits: [{ snippet: text }], reasons: [{ text }] })).toEqual({
      path: "a.py",
      hits: [{ snippet: text }],
      reasons: [{ text: "password=[REDACTED]" }],
    });
  });
});

it("redacts an error, which keeps its class and code", () => {
  const error = redactError(new InputError("unknown_path", `No file ${TOKEN}.`));
  expect(error).toBeInstanceOf(InputError);
  expect(error).toMatchObject({ code: "unknown_path", message: "No file [REDACTED]." });
  expect(error.stack).not.toContain(TOKEN);
  expect(redactError(new DOMException(TOKEN, "AbortError")).message).toBe("[REDACTED]");
});

// biome-ignore-start lint/suspicious/noTemplateCurlyInString: these are the shell's variables
describe("passwords in command options", () => {
  it.each([
    "Check it with `mysql -u root -p§`.",
    "mysqldump -h db \\\n  -p'§' shop",
    'test: ["CMD", "mysqladmin", "ping", "-p§"]',
    "curl -u admin:§ https://example.com",
    'curl -H "Accept: a;b" -fsSu "admin:§" example.com',
    "curl --user=admin:§ example.com",
    '"seed": "curl -u \\"admin:§\\" example.com"',
    "command: redis-server --requirepass §",
    'command: ["redis-server", "--requirepass", "§"]',
    "command:\n  - --requirepass\n  - §\n",
    "port 6379\nrequirepass §\n",
    "redis-cli -h cache -a § ping",
    "sshpass -p § ssh -p 2222 host",
    "docker login -u me -p § && curl example.com",
    "mongosh -u me -p §",
    "sqlcmd -U sa -P §",
    "ldapsearch -x -w §",
    "smbclient -U me%§ //host/share",
    "openssl rsa -passin pass:§",
    "keytool -list -storepass §",
    "- Check it with `mysql -u root\n  -p§ shop`.",
    "Check it with `mysql -u\nroot -p§ shop`.",
    "Run `redis-cli -a\n§ ping` first.",
    "Run `redis-server --requirepass\n§` first.",
    "test:\n  - CMD\n  - mysqladmin\n  - ping\n  - -p§\n",
    "- redis-cli\n- -a\n- §\n- ping",
    '- "curl"\n- "-H"\n- "Accept: a"\n- "-u"\n- "admin:§"',
    "- sshpass\n- -p\n- §",
    "- docker\n- login\n- -p\n- §",
    'command: ["mysql"]\nargs: ["-u", "root", "-p§"]',
    "run: >\n  curl -s\n  https://example.com\n  -u admin:§\n",
    'run([\n    "mysql",  # the client\n    "-u", name,\n    str(port),\n    "-p§",\n])',
    'spawn("curl", [\n  "-H",\n  "Accept: a",\n  "-u",\n  "admin:§",\n]);',
    "curl ^\n  example.com -u ^\n  admin:§",
    "curl.exe `\n  example.com -u admin:§",
    "mysql -p${PW:-§}",
    "url: postgres://${NAME:-app}:${PW:-§}@db/shop",
    'get(url, auth=("admin", "§"))',
    'run([\n  "mysqldump",\n  "-h", cfg["host"],\n  "-p§",\n])',
    'run([\n  "curl",\n  *["-H", all[0]],  # headers\n  "-u",\n  "me:§",\n])',
    "run: sudo -E /usr/bin/mysql -h db\n  -p§",
    "docker exec db mysql -h db\n  -p§",
    "- sh\n- -c\n- TZ=UTC mysql\n  -p§",
    "shell: mysql -h db\n  -p§",
    "- mysql\n- --host=db # the replica\n- -p§",
    "timeout 5 mysql \\\n  -p§",
    'DB_PASSWORD="${DB_PASSWORD:-${PGPASS:-§}}"',
    "mysql -p${A:-${B:-${C:-§}}}",
    'Client(url, basic_auth=("elastic", "§"))',
    'http_auth = ("elastic", "§")',
    'session.auth = (getenv("NAME", "me"), "§")',
    'get(\n  url,\n  auth=(os.environ["USER"], "§"),\n)',
    "HTTPBasicAuth(\n  name,\n  '§',\n)",
  ])("redacts %j", (line) => {
    for (const password of ["tr0ub4dor", "swordfish", "S3cr3t!x"])
      expect(redactSecrets(line.replace("§", password))).toBe(line.replace("§", "[REDACTED]"));
  });

  it.each([
    "mysql -u root -p shop",
    "mysql -p$MYSQL_PASSWORD -P 3306",
    "mysql -p<password>",
    "mysql shop; mkdir -pv out",
    "docker run --name mysql -p3306:3306 image",
    "cc -I/usr/include/mysql -pthread",
    'curl -u "$NAME:$TOKEN" -u admin example.com',
    "curl -u user:password example.com",
    "sshpass -e ssh -p 2222 host",
    "The --requirepass option sets it.",
    "  --requirepass\n      Sets the password.",
    "mysql shop\nmkdir -pv out",
    "script:\n  - mysql\n  - mkdir -pv out",
    "Use `mysql` here.\nThen mkdir -pv out and `ls`.",
    "```\nmysql shop\nmkdir -pv out\n```",
    '"db": "mysql",\n"out": "mkdir -pv out",',
    '["mysql", "shop"],\n["mkdir", "-pv4"],',
    "postgres://app:${PW}@db postgres://app:${PW:?unset}@db postgres://app:${PW:-$OTHER}@db",
    'requireAuth("admin", "editor"); auth = ("basic", "digest", "bearer")',
    'auth = ("login", "logout")\nauth=("login", "logout")\nAUTH = ("basic", "oauth2")',
    'needs_auth=("read", "delete")',
    '["mysql", cfg["db"]],\n"mkdir -pv4",',
    'DB_PASSWORD="${DB_PASSWORD:-${PGPASS:-$OTHER}}"',
    "args:\n  - --driver\n  - mysql\n  - -port=3306\n  - -prefix=app",
    "Usage: backup mysql\n  -port int\n  -prefix string",
    "migrate -driver mysql -port=3306",
    "  -z  use zip\n  -P  show progress",
    "openssl rsa -passin env:KEY_PASS",
  ])("keeps %j", (line) => expect(redactSecrets(line)).toBe(line));
});
// biome-ignore-end lint/suspicious/noTemplateCurlyInString: as above
