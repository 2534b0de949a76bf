# yaml-language-server: $schema=packages/rules/firstread.checks.schema.json
version: 1
checks:
  - id: no-any
    rule: { file: AGENTS.md, quote: "never use `any`" }
    files: ["{packages,apps}/*/src/**/*.ts"]
    except: ["*.test.ts"]
    forbid: { language: typescript, kind: predefined_type, regex: ^any$ }
    message: Use `unknown`, and narrow it.
    examples:
      breach: ["let value: any;"]
      fine: ["Promise.any(all);", { path: packages/graph/src/a.test.ts, code: "let value: any;" }]

  - id: libraries-are-silent
    rule: { file: AGENTS.md, quote: Only apps print or exit }
    files: ["packages/*/src/**/*.ts"]
    except: ["*.test.ts"]
    forbid:
      language: typescript
      any:
        - pattern: console.$METHOD($$$)
        - pattern: process.exit($$$)
    message: Return a result or a diagnostic, and let the app print it.
    examples:
      breach: ["console.log(plan);", "process.exit(1);"]
      fine: ["const banned = 'console.log()';", { path: apps/cli/src/a.ts, code: "process.exit(1);" }]

  - id: handlers-use-their-context
    rule: { file: AGENTS.md, quote: "takes `env` and `cwd` from its context" }
    files: [packages/hooks/src/handlers/]
    except: ["*.test.ts"]
    forbid: [{ code: process.env }, { code: process.cwd() }]
    message: Use `context.env` and `event.cwd`.
    examples:
      breach: ["const off = process.env.FIRSTREAD_FRESH;", "resolve(process.cwd());"]
      fine: ["const off = env.FIRSTREAD_FRESH;"]

  - id: queries-load-no-engine
    rule: { file: AGENTS.md, quote: query commands load no engine code }
    files: ["apps/cli/src/commands/{plan,pack,search,related,tests,diff,check,files}.ts"]
    forbid:
      language: typescript
      kind: import_statement
      regex: '^import [^t][\s\S]*"@firstread/(compiler|store|syntax|graph|retrieval|rules|check)'
    message: Ask through `withRepo`, or import only types.
    examples:
      breach: ['import { openRepo } from "@firstread/compiler";']
      fine: ['import type { Repo } from "@firstread/compiler";']

  - id: api-reports-are-generated
    rule: { file: AGENTS.md, quote: "Do not edit the reports in `api/` by hand" }
    protect: { paths: /api/, allow: [generate] }
    message: Run `npm run api:update`.
    examples:
      breach: [api/rules.api.md]
      fine: [packages/rules/README.md]

  - id: released-fixtures-stay
    rule: { file: AGENTS.md, quote: existing fixtures of a released format never change }
    protect: { paths: "**/test/format-*/", allow: [add] }
    message: Add a migration, and a fixture of the new format.
    examples:
      breach: [packages/rules/test/format-1/sync/generated.json]
      fine: [{ path: packages/rules/test/format-2/a.json, status: added }]

  - id: no-focused-test
    rule: { file: AGENTS.md, quote: Never commit a focused test }
    files: ["*.test.ts"]
    forbid: [{ code: it.only }, { code: describe.only }]
    examples:
      breach: ["it.only('works', () => {});"]
      fine: ["it('works', () => {});"]
