import { isPlaceholder, looksRandom, REDACTED, splitLiteral } from "./secret-values.js";

// To stay linear, an open-ended repeat must come last, or follow a check that it starts a word.
const TOKEN_SHAPES: Record<string, RegExp> = {
  age: /AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  anthropicOrOpenAi: /sk-(?:(?:ant|proj|svcacct|admin|or-v1)-[\w-]{20,}|[A-Za-z\d]{32,})/,
  atlassian: /ATATT3[\w=-]{50,}/,
  aws: /A(?:KIA|SIA|BIA|CCA)[A-Z\d]{16}\b/,
  azure: /AccountKey=[A-Za-z\d+/]{40,}=*/,
  databricks: /dapi[a-f\d]{32}\b/,
  digitalOcean: /do[opr]_v1_[a-f\d]{64,}/,
  docker: /dckr_pat_[\w-]{24,}/,
  doppler: /dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}/,
  encodedPrivateKey: /LS0tLS1CRUdJTiB(?:SU0EgUFJJ|QUklWQVRF|FQyBQUklW|PUEVOU1NI)[A-Za-z\d+/]{40,}=*/,
  figma: /figd_[\w-]{40,}/,
  github: /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}/,
  gitlab: /gl(?:pat|ptt|dt|rt|cbt)-[\w-]{20,}/,
  google: /AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{30,}/,
  grafana: /glsa_\w{40,}|glc_[A-Za-z\d+/]{32,}=*/,
  groq: /gsk_[A-Za-z\d]{48,}/,
  huggingFace: /hf_[A-Za-z\d]{34,}/,
  jwt: /eyJ(?<!(?<!\\|%2)[\w-]eyJ)[\w-]{8,}\.[\w-]*\.[\w.-]*/,
  linear: /lin_api_[A-Za-z\d]{40,}/,
  mailgun: /key-[a-f\d]{32}\b/,
  notion: /ntn_[A-Za-z\d]{40,}/,
  npm: /npm_[A-Za-z\d]{36,}/,
  onePassword: /ops_eyJ[\w+/]{100,}=*/,
  postman: /PMAK-[a-f\d]{24}-[a-f\d]{34,}/,
  pypi: /pypi-AgE[\w-]{50,}/,
  rubyGems: /rubygems_[a-f\d]{48,}/,
  sendGrid: /SG\.[\w-]{16,32}\.[\w-]{32,}/,
  shopify: /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32,}/,
  slack: /x(?:ox[abeoprs]|app)-\d[\w-]{9,}/,
  square: /sq0(?:atp|csp)-[\w-]{22,}/,
  stripe: /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/]{24,}=*/,
  vault: /hv[sbr]\.[\w-]{6}(?=[\w-]{0,60}\d)[\w-]{18,}/,
  xAi: /xai-[A-Za-z\d]{60,}/,
};

const WEBHOOK =
  /(:\/\/(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/)[\w/-]{24,}/g;
const USER_INFO = /:\/\/([^\s:/"'`<>\\?#]{0,128})(?::([^\s/"'`<>\\]{1,256}))?@(?=[\w[${%])/g;

let anyToken: RegExp | undefined;

/** Inside a longer word or a base64 blob, a prefix is a coincidence. An escape such as `\n` is no word. */
function startsWord(text: string, at: number): boolean {
  return (
    !/[A-Za-z\d]/.test(text.charAt(at - 1)) ||
    /(?:\\[nrt]|%[\dA-F]{2})$/.test(text.slice(Math.max(at - 3, 0), at))
  );
}

/** Redacts credentials that their issuer made recognisable by shape. */
export function redactTokens(text: string): string {
  anyToken ??= new RegExp(
    Object.values(TOKEN_SHAPES)
      .map(({ source }) => source)
      .join("|"),
    "g",
  );
  return text.replace(anyToken, (token, at: number) => (startsWord(text, at) ? REDACTED : token));
}

/** Redacts the password or key before a URL's host, and the secret path of a chat webhook. */
export function redactUrlCredentials(text: string): string {
  if (!text.includes("://")) return text;
  return text
    .replace(WEBHOOK, `$1${REDACTED}`)
    .replace(USER_INFO, (whole, user: string, password: string | undefined) => {
      if (password === undefined) return looksRandom(user) ? `://${REDACTED}@` : whole;
      const isPort = /^\d+[?#]/.test(password);
      const [before, literal, after] = splitLiteral(password);
      if (isPort || isPlaceholder(literal)) return whole;
      return `://${looksRandom(user) ? REDACTED : user}:${before}${REDACTED}${after}@`;
    });
}
