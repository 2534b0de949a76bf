import { describe, expect, it } from "vitest";
import { analyzeTask } from "./analyze-task.js";

const cases = (table) =>
  Object.entries(table).flatMap(([expected, tasks]) => tasks.map((task) => [task, expected]));

describe("type", () => {
  it.each(
    cases({
      bug_fix: [
        "URLField throws ValueError instead of ValidationError",
        "[Bug] add button is hidden",
        "Build fails on Windows",
        "Where clause is dropped",
        "Sort order is lost after a reload",
        "Export crashes",
        "Sort ignores archived notes",
        "Show the total\nTo reproduce: pay.\nExpected behavior: no crash",
        "Review page shows the wrong total",
        "Adding a coupon doesn't work",
        "Simplification fails for large carts",
        "Why does checkout crash?",
        "fix the flaky login test",
        "How do I pay twice\nTo reproduce: pay.\nExpected behavior: no crash",
        "修复订单错误",
        "ログインでエラーになる",
        "로그인 오류 수정",
        "Исправь расчёт налога",
        "Corrige el cálculo del impuesto",
        "Absturz beim Speichern",
      ],
      feature: [
        "Add an option to ignore errors",
        "Please implement CSV export",
        "cart: support coupons",
        "show the feed's language on the settings page",
        "Can you sort tags by name?",
        "Show an error when the coupon is invalid",
        "Hide prices when the shop is closed",
        "Coupons should have an expiry date",
        "Allow a retry when payment fails",
        "Coupons\nIt would be nice to have them.",
        "添加导出功能",
        "CSV出力を追加",
        "Ajouter un export CSV",
        "Добавь экспорт",
      ],
      refactor: [
        "Rename getUser to findUser",
        "Can you refactor the error handling?",
        "重构订单模块",
        "Refactoriza el carrito",
      ],
      review: ["Review my fix for the cart", "审查这次修改", "この変更をレビューして"],
      test: [
        "Add unit tests for the error handler",
        "Write a regression test for totals",
        "为订单添加测试",
        "Напиши тесты для корзины",
        "Escribe pruebas para el carrito",
      ],
      explain: [
        "How does error handling work?",
        "Where is tax computed",
        "What happens when payment fails?",
        "解释订单流程",
        "Erkläre den Warenkorb",
      ],
    }),
  )("%j is %s", (task, type) => {
    expect(analyzeTask(task).type).toBe(type);
  });
});

describe("subject", () => {
  it.each(
    cases({
      test: [
        "fix the flaky login test",
        "Add tests for the cart",
        "Update tests/test_cart.py",
        "修复登录测试",
        "Исправь тест логина",
      ],
      docs: [
        "update the README",
        "Fix a typo in docs/install.md",
        "Add an example to the README",
        "Document the retry option",
        "Add a changelog entry for the next release",
        "Fix the typo about coupons in README.md",
        "更新文档",
        "Actualiza la documentación",
      ],
      config: [
        "bump the Node version in CI",
        "Enable strict mode in tsconfig.json",
        "Update the Dockerfile",
        "Change the eslint config",
      ],
      none: [
        "The docs say that totals are rounded",
        "Totals are wrong\nPlease update the README too. The login test fails.",
        "Fix the cart so that the tests pass",
        "Fix test discovery in nested folders",
        "Add support for pyproject.toml",
        "Fix crash in README.md",
        "Add a --quiet flag to the test runner",
        "Add retries to the client and update the docs",
        "Upgrade to 2.0 breaks totals",
        "Test client drops cookies",
        "docs: fix the grammar in JSDoc comments",
        "docs(cart): clarify the docstring of total",
      ],
    }),
  )("%j asks for %s", (task, subject) => {
    expect(analyzeTask(task).subject ?? "none").toBe(subject);
  });
});
