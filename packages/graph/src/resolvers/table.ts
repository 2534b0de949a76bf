import type { ParsedLanguage } from "@firstread/contracts";
import type { ResolverFactory } from "../linking/resolver.js";
import {
  createLuaResolver,
  createProtobufResolver,
  createShellResolver,
  createStyleResolver,
  createZigResolver,
} from "./by-path.js";
import { createCResolver } from "./c.js";
import { createCSharpResolver } from "./csharp.js";
import { createDartResolver } from "./dart.js";
import { createHclResolver, createSchemaResolver } from "./declarations.js";
import { createElixirResolver } from "./elixir.js";
import { createGoResolver } from "./go.js";
import { createJavaScriptResolver } from "./javascript.js";
import { createJvmResolver } from "./jvm.js";
import { createPhpResolver } from "./php.js";
import { createPythonResolver } from "./python.js";
import { createRubyResolver } from "./ruby.js";
import { createRustResolver } from "./rust.js";
import { createSwiftResolver } from "./swift.js";

/** Each language's resolver. Languages that name the same factory share one instance. SQL has only keys. */
export const RESOLVERS: Record<Exclude<ParsedLanguage, "sql">, ResolverFactory> = {
  typescript: createJavaScriptResolver,
  tsx: createJavaScriptResolver,
  javascript: createJavaScriptResolver,
  vue: createJavaScriptResolver,
  svelte: createJavaScriptResolver,
  python: createPythonResolver,
  go: createGoResolver,
  rust: createRustResolver,
  java: createJvmResolver,
  kotlin: createJvmResolver,
  csharp: createCSharpResolver,
  php: createPhpResolver,
  c: createCResolver,
  cpp: createCResolver,
  ruby: createRubyResolver,
  astro: createJavaScriptResolver,
  html: createJavaScriptResolver,
  template: createJavaScriptResolver,
  scala: createJvmResolver,
  "objective-c": createCResolver,
  dart: createDartResolver,
  swift: createSwiftResolver,
  elixir: createElixirResolver,
  lua: createLuaResolver,
  zig: createZigResolver,
  shell: createShellResolver,
  terraform: createHclResolver,
  hcl: createHclResolver,
  css: createStyleResolver,
  prisma: createSchemaResolver,
  graphql: createSchemaResolver,
  protobuf: createProtobufResolver,
};
