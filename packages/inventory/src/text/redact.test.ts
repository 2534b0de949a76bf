import { lintSource } from "@secretlint/core";
import { creator as preset } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { redactSecrets } from "./redact.js";

// Fake keys are assembled here so that no scanner takes this file for a leak.
const body = (length) => "a1B2c3D4e5F6g7H8i9J0kLmN".repeat(80).slice(0, length);
const hex = (length) => "0a1b2c3d4e5f6789".repeat(8).slice(0, length);
const armour = (edge, type) => `-----${edge} ${type}${" KEY"}-----`;
const jwt = ["eyJ".concat(body(30)), "eyJ".concat(body(40)), body(43)].join(".");
const TOKENS = [
  ["AK", "IA", "Q3EGRZ7YXW2M5NPB"],
  ["gh", "p_", body(36)],
  ["github", "_pat_", body(82)],
  ["gl", "pat-", body(20)],
  ["sk-", "ant-api03-", body(93), "AA"],
  ["sk-", body(20), "T3Blbk", "FJ", body(20)],
  ["sk-", "proj-", body(120)],
  ["sk", "_live_", body(24)],
  ["xo", "xb-", "1234567890-1234567890-", body(24)],
  ["AI", "za", body(35)],
  ["np", "m_", body(36)],
  ["SG", ".", body(22), ".", body(43)],
  ["shp", "at_", hex(32)],
  ["lin", "_api_", body(40)],
  ["hf", "_", body(34)],
  [jwt],
].map((parts) => parts.join(""));

describe("tokens", () => {
  it.each(TOKENS)("redacts token %# wherever it stands", (token) => {
    for (const around of ['x = "@";', "# see @.", "@", '"a\\n@"', "?q=Bearer%20@&b", "PREFIX_@ "]) {
      if (token === jwt && around.startsWith("PREFIX")) continue;
      expect(redactSecrets(around.replace("@", token), "a.py").replace(".", "")).toBe(
        around.replace("@", "[REDACTED]").replace(".", ""),
      );
    }
  });

  it("leaves nothing that secretlint's recommended rules would report", async () => {
    const lint = async (content) => {
      const source = { content, filePath: "a.txt", ext: ".txt", contentType: "text" };
      const config = { rules: [{ id: "preset", rule: preset }] };
      const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } });
      // Its URL rules take our marker for a password.
      return messages.filter(({ message }) => !message.includes(":[REDACTED]@"));
    };
    const text = [
      ...TOKENS,
      `AWS_SECRET_ACCESS_KEY = ${body(40)}`,
      `https://deploy:${body(12)}@internal.test/x`,
      `mongodb://deploy:${body(12)}@db.test:27017/x`,
      `https://hooks.slack.com/${"services"}/T0A1B2C3D/B0A1B2C3D/${body(24)}`,
      `${armour("BEGIN", "RSA PRIVATE")}\nMI${body(62)}\n${body(64)}\n${armour("END", "RSA PRIVATE")}`,
    ].join("\n");
    expect((await lint(text)).length).toBeGreaterThanOrEqual(12);
    expect(await lint(redactSecrets(text))).toEqual([]);
  });
});

describe("private keys", () => {
  const lines = [`MIIE${body(60)}`, `+/${body(62)}`, "Zm9vYg=="];
  const block = [armour("BEGIN", "RSA PRIVATE"), ...lines, armour("END", "RSA PRIVATE")];
  it.each([
    ["plain", (all) => all.join("\n")],
    ["indented", (all) => all.map((line) => `    ${line}`).join("\n")],
    ["in JSON", (all) => JSON.stringify({ pem: all.join("\n") })],
    ["concatenated", (all) => all.map((line) => `"${line}\\n"`).join(" +\n")],
    ["appended", (all) => all.map((line) => `out.append("${line}");`).join("\n")],
    ["in a comment", (all) => all.map((line) => `// ${line}`).join("\n")],
    ["cut short", (all) => `${all.slice(0, -1).join("\n")}\n\nrun(now)`],
    ["encrypted", (all) => all.toSpliced(1, 0, "Proc-Type: 4,ENCRYPTED", "").join("\n")],
  ])("redacts only the body when %s", (_, lay) => {
    const clean = block.map((line) => (lines.includes(line) ? "[REDACTED]" : line));
    expect(redactSecrets(lay(block), "a.java")).toBe(lay(clean));
  });

  it("keeps code that handles the armour lines", () => {
    const code = `if (pem.startsWith("${block[0]}")) {\n  return parseTraditionalPrivateKeyFromString(pem, "${block[4]}");\n}`;
    expect(redactSecrets(code, "a.java")).toBe(code);
  });
});

describe("literals", () => {
  // The secret stands between ‹ and ›.
  it.each([
    ["a.py", 'DB_PASSWORD = "‹swordfish›"'],
    ["a.py", "password: str = '‹hunter2›'"],
    ["a.py", 'connect(user="root", password="‹s3cr3t!›", port=1)'],
    ["a.py", 'conf["api_key"] = "‹abc123xyz›"'],
    ["a.py", 'SECRET_KEY = (\n    "‹django-insecure-4k$2(j!x›"\n)'],
    ["a.py", 'os.environ.get("DB_PASSWORD", "‹hunter2›")'],
    ["a.py", "# password: ‹hunter2abc›"],
    ["a.py", 'url = "postgres://app:‹p@ss:w0rd›@db:5432/app"'],
    ["a.py", 'url = "redis://:‹swordfish›@cache"'],
    ["a.py", `url = "https://‹${hex(40)}›@git.test/a.git"`],
    ["a.py", `url = "https://api.test/v1?api_key=‹${hex(20)}›&page=2"`],
    ["a.ts", 'const password = process.env.PASSWORD ?? "‹hunter2›";'],
    ["a.ts", 'if (password === "‹hunter2›") admit();'],
    ["a.ts", 'const token = "‹tok_abcdef1234567890›";'],
    ["a.ts", `headers: { Authorization: "Bearer ‹${body(30)}›" }`],
    ["a.ts", `const env = \`\nAPI_TOKEN=‹${body(24)}›\n\`;`],
    ["a.go", 'var password string = "‹hunter2›"'],
    ["a.go", "clientSecret := `‹hunter2hunter2›`"],
    ["a.rs", 'const PASSWORD: &str = "‹hunter2›";'],
    ["a.c", '#define WIFI_PASSWORD "‹hunter22›"'],
    ["a.cs", 'var c = "Server=db;User Id=sa;Password=‹Hunter2!›;Pooling=true";'],
    ["a.java", 'source.setPassword("‹Hunter2!›");'],
    ["a.php", "['password' => '‹hunter2›']"],
    ["a.sql", "CREATE USER app IDENTIFIED BY '‹swordfish›';"],
    ["a.json", '{"password": "‹correct horse battery staple›", "port": 1}'],
    ["a.json", '{"password": "‹a\\"b1c›"}'],
    ["a.json", `["--token", "‹${body(24)}›"]`],
    ["a.json", `["--key","‹${body(24)}›"]`],
    ["a.json", `{"AZURE_DEVOPS_PAT": "‹${body(52)}›"}`],
    ["a.json", `{"url": "https://a.test/mcp?key=‹${body(24)}›&b=1"}`],
    ["a.yml", `DB_PASSWORD: \${DB_PASSWORD:-‹swordfish›}`],
    ["a.sh", "export JWT_SECRET=‹s3cr3tvalue›; just a"],
    ["a.sh", "export JWT_SECRET=‹s3cr3tvalue›&&just a"],
    ["a.md", "DB_PASSWORD=‹s3;cr3t&&value›"],
    ["a.py", 'AUTH = ("neo4j", "‹tr0ub4dor›")'],
    ["a.yml", "db:\n  password: ‹swordfish› # rotate\n  port: 1"],
    ["a.yml", "db: { password: ‹hunter2›, port: 1 }"],
    ["a.yml", "- name: DB_PASSWORD\n  value: ‹swordfish›"],
    ["a.yml", "password: |\n  ‹hunter2›\nport: 1"],
    ["a.yml", "  - POSTGRES_PASSWORD=‹swordfish›"],
    ["a.properties", "spring.datasource.password=‹Summer.Time›"],
    ["a.ini", `aws_secret_access_key = ‹${body(20)}/${body(19)}›`],
    ["a.sh", "PGPASSWORD=‹swordfish› psql app"],
    ["a.sh", "login --password ‹hunter2› --user me"],
    ["Dockerfile", "ENV DB_PASSWORD ‹swordfish›"],
    ["a.xml", "<password>‹swordfish›</password>"],
    ["a.config", '<add key="SmtpPassword" value="‹swordfish›" />'],
    ["a.md", "export API_KEY=‹abc123def›"],
    [undefined, "password: ‹hunter2›"],
  ])("redacts in %s: %s", (path, marked) => {
    expect(redactSecrets(marked.replace(/[‹›]/g, ""), path)).toBe(marked.replace(/‹.*›/, "[REDACTED]"));
  });

  it.each([
    ["a.py", 'password = request.POST["password"]'],
    [undefined, 'password = request.POST["password"]'],
    ["a.py", "login(password=password1, token=token2)"],
    ["a.py", 'fields = ["password", "password2", "email"]'],
    ["a.py", 'password = os.environ.get("DB_PASSWORD", "")'],
    ["a.py", 'url = f"postgres://{user}:{password}@{host}"'],
    ["a.py", 'url = "http://%s:%s@host" % pair'],
    ["a.py", 'check("etc/passwd", "/dir1/etc/passwd")'],
    ["a.py", 'RESET_PASSWORD = "reset_password"'],
    ["a.py", 'token = "IDENTIFIER"'],
    ["a.py", 'NAME_PAT = "[a-zA-Z0-9]+[a-zA-Z0-9_]*"'],
    ["a.py", 'run("--key", "certs/server1.pem", "--token", "--verbose", "/list?key=created_at")'],
    ["a.py", 'add_error("password1", "Forbidden value 2.")'],
    ["a.ts", 'const type = hidden ? "password" : "email";'],
    ["a.ts", 'log("password: " + mask(x) + " for " + user);'],
    ["a.ts", 'const query = "password="+encode(x)+"&a=1";'],
    ["a.ts", 'if (typeof password !== "string") fail();'],
    ["a.ts", "interface Login { password: string; apiKey: Base64String }"],
    ["a.ts", 'const apiKey = "your-api-key-here", css = "task-list-item-checkbox-with-a-long-name";'],
    ["a.java", 'String AUTH_PASSWORD = "app.from.auth.password";'],
    ["a.json", '{"password": "Enter your password", "parse-passwd": "^1.0.0"}'],
    ["a.yml", "password: $".concat("{{ secrets.DB }}\nid-token: write\nsecret: !vault |\napi_key: *shared")],
    ["a.yml", "password:\n  description: swordfish"],
    ["a.sh", 'PASSWORD="$1"\nTOKEN=$(cat file)\nPWD=/usr/src'],
    ["a.md", "The password: choose one that is long. See https://example.com:8080?to=a@b.c"],
    ["a.txt", "if password1 != password2:"],
    ["a.rs", "/// Opens the pipe identified by `addr`."],
  ])("keeps in %s: %s", (path, text) => {
    expect(redactSecrets(text, path)).toBe(text);
  });
});

describe("any text", () => {
  const pieces = [
    ...TOKENS.slice(0, 3),
    ...[jwt, body(64), armour("BEGIN", "PRIVATE"), armour("END", "PRIVATE"), "[REDACTED]", "Bearer "],
    ...["password", "api_key", "token", "hunter2", "http://", "user", "value", "\\n"],
    ...'\n\n  ==::""\'`@,;(<>/\\|#',
  ];
  it("keeps its line count, and a second pass changes nothing", () => {
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" });
    fc.assert(
      fc.property(texts, fc.constantFrom("a.py", "a.yml", "a.md"), (parts, path) => {
        const text = parts.join("");
        const once = redactSecrets(text, path);
        expect(once.split("\n").length).toBe(text.split("\n").length);
        expect(redactSecrets(once, path)).toBe(once);
      }),
      { seed: 2, numRuns: 5000 },
    );
  });
});
