/** A short file in each of these languages. */
export const SAMPLES: Record<string, string> = {
  dart: `import 'package:a/b.dart' as p;
export 'c.dart';
class Cart extends Base with Logs {
  final int _count;
  Cart(this._count);
  factory Cart.empty() => Cart(0);
  @override
  int total(int x) {
    return p.sum(x);
  }
}
void main() {
  group('cart', () {
    testWidgets('adds', (tester) async {});
  });
}`,
  swift: `@testable import Shop
struct Cart: Priced {
  private let count = 0
  var body: some View { Row(title: "a").padded() }
}
extension String {
  func toSlug() -> String { lowercased() }
}
final class CartTests: XCTestCase {
  func testAdds() {}
  func helper() {}
}
@Test func removes() {}`,
  elixir: `defmodule Depot.Orders do
  alias Depot.{Stock, Repo}
  import Depot.Guards
  @doc "Places one."
  def place(0), do: :none
  def place(n) when n > 0, do: Stock.reserve(n)
  defp row(assigns) do
    ~H"""
    <.button>{price(@n)}</.button>
    """
  end
  describe "place/1" do
    test "reserves" do
    end
  end
end`,
  scala: `package shop.cart
import shop.tax.{Rate, Rule => R}
class Cart(n: Int) extends Base(n) with Logs {
  private def total(): Int = Rate.apply(n)
}
class CartSuite extends FunSuite {
  test("adds") { new Cart(1) }
  "A cart" should "empty" in { }
}`,
  lua: `local tax = require("shop.tax")
local M = {}
local function round(x) end
function M.total(x) return tax.rate(x) end
function Cart:add() end
describe("cart", function() it("adds", function() end) end)
return M`,
  zig: `const tax = @import("tax.zig");
pub const Cart = struct {
    pub fn total(self: Cart) u8 { return tax.rate(self); }
};
test "adds" { _ = Cart{}; }`,
  "objective-c": `#import "Cart.h"
@interface CartTests : XCTestCase
@property int count;
@end
@implementation CartTests
- (void)testAdds { [cart addItem:1 times:2]; }
@end`,
  shell: `source "$(dirname "$0")/lib/log.sh"
KEEP_DAYS=7
prune() { local n=1; log_info "$KEEP_DAYS"; }
@test "prunes old files" {
  prune
}`,
  terraform: `variable "region" {}
locals { name = var.region }
resource "aws_vpc" "main" { tags = local.name }
module "db" {
  source = "./modules/db"
  vpc = aws_vpc.main.id
}
run "plans" {}`,
  astro: `---
import Card from "./Card.astro";
const posts = loadPosts();
---
<ul>{posts.map((post) => <Card title={shorten(post)}>Read (more)</Card>)}</ul>`,
  template: `<%# hidden(1) %>
<p><%= format_money Account.total %></p>
{% macro badge(x) %}{{ x|shout }}{% endmacro %}
@if (isAdmin($user))
<script>function save() { post({{ id }}); }</script>`,
  css: `@use "colors";
$gap: 4px;
@mixin raised { top: 1.5px; }
.card {
  --card-gap: 1px;
  &__title { @include raised; background: url(a.png); }
}`,
  sql: `-- create table hidden (a int);
CREATE TABLE IF NOT EXISTS "public"."orders" (
  id integer,
  total numeric(8, 2),
  PRIMARY KEY (id)
);
ALTER TABLE orders ADD COLUMN note text;`,
  prisma: `model Shipment {
  id    Int @id
  order Order @relation(fields: [id])
  @@map("shipments")
}`,
  graphql: `type Query {
  order(id: ID!): Order
  count: Int
}
enum State {
  OPEN
}`,
  protobuf: `package shop.v1;
import "shop/money.proto";
message Order {
  message Line { int32 count = 1; }
  Money total = 1;
}
service Orders { rpc GetOrder(Order) returns (Order); }`,
};
