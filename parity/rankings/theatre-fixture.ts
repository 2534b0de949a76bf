// A theatre's box office in Rails. Every resource has the same layers, and they share most of their words, so each task
// has a dozen plausible files.
import { commit, makeRepo } from "@firstread/testing";

/** Each resource's parent, its columns, and what its model works out. */
const RESOURCES = {
  venue: ["", "name address capacity", { seats_for_sale: "capacity - seats.count(&:blocked)" }],
  seat: ["venue", "row number blocked", { label: "[row, number].join", accessible: "row == 'A'" }],
  show: ["venue", "title synopsis minutes", { running_time: "Clock.duration(minutes)" }],
  performance: [
    "show",
    "starts_at cancelled",
    { sold_out: "tickets.size >= show.venue.seats_for_sale", doors_open_at: "starts_at - 30.minutes" },
  ],
  patron: ["", "name email newsletter", { greeting: "name.split.first", spent: "orders.sum(&:total)" }],
  membership: ["patron", "tier expires_on", { active: "expires_on > Clock.today", discount: "tier * 5" }],
  order: [
    "patron",
    "status paid_at",
    { total: "Pricing.total(tickets, voucher) + booking_fee", booking_fee: "tickets.size * 150" },
  ],
  ticket: [
    "order",
    "price barcode scanned_at",
    { admit: "scanned_at ? raise('this ticket was already scanned at the door') : touch(:scanned_at)" },
  ],
  voucher: ["order", "code amount expires_on", { redeemable: "expires_on >= Clock.today && amount > 0" }],
  refund: [
    "order",
    "amount reason",
    { allowed: "order.paid_at > Clock.today - 14", due: "order.total - fee" },
  ],
  donation: ["patron", "amount gift_aid", { reclaimable: "gift_aid ? Money.round(amount / 4) : 0" }],
  review: ["show", "stars body", { excerpt: "body.truncate(140)" }],
  waitlist: ["performance", "email position", { next_in_line: "siblings.min_by(&:position)" }],
  usher: ["performance", "name shift", { on_duty: "shift.cover?(Clock.now)" }],
};

const SERVICES = {
  pricing: {
    total: "Money.round(tickets.sum(&:price) - deduction(voucher))",
    deduction: "voucher&.redeemable ? voucher.amount : 0",
  },
  money: { round: "cents.floor", format: "sprintf('%.2f', cents / 100.0)" },
  clock: { today: "Time.now.utc.to_date", now: "Time.now.utc", duration: "minutes.divmod(60).join(':')" },
  seat_picker: {
    best_available: "seats.reject(&:blocked).min_by(&:row)",
    adjacent: "seats.each_cons(count)",
  },
  gateway: { charge: "post('/charges', retries: 3)", reverse: "post('/reversals', retries: 3)" },
};

const constant = (name) => name.replace(/(?:^|_)(.)/g, (_, first) => first.toUpperCase());
const methods = (bodies, prefix = "") =>
  Object.entries(bodies)
    .map(([name, body]) => `  def ${prefix}${name}\n    ${body}\n  end\n`)
    .join("\n");

function layersOf(name, [parent, columnList, logic]) {
  const [Name, columns] = [constant(name), columnList.split(" ")];
  const each = (line) => columns.map(line).join("");
  return {
    [`app/models/${name}.rb`]: `class ${Name} < ApplicationRecord\n${parent && `  belongs_to :${parent}\n`}  validates :${columns[0]}, presence: true\n\n${methods(logic)}end\n`,
    [`app/controllers/${name}s_controller.rb`]: `class ${Name}sController < ApplicationController\n${methods({
      index: `@${name}s = ${Name}.order(:${columns[0]}).page(params[:page])`,
      show: `@${name} = ${Name}.find(params[:id])`,
      create: `redirect_to ${Name}.create!(${name}_params), notice: t("${name}s.created")`,
      [`${name}_params`]: `params.require(:${name}).permit(${columns.map((column) => `:${column}`).join(", ")})`,
    })}end\n`,
    [`app/views/${name}s/index.html.erb`]: `<table class="${name}-list">\n<% @${name}s.each do |${name}| %>\n${each((column) => `  <td><%= ${name}.${column} %></td>\n`)}<% end %>\n</table>\n`,
    [`app/views/${name}s/show.html.erb`]: `<section class="${name}-card">\n${Object.keys(logic)
      .map((method) => `  <p><%= @${name}.${method} %></p>\n`)
      .join("")}  <%= render "form" %>\n</section>\n`,
    [`app/views/${name}s/_form.html.erb`]: `<%= form_with model: @${name} do |form| %>\n${each((column) => `  <%= form.text_field :${column} %>\n`)}  <%= form.submit t("${name}s.save") %>\n<% end %>\n`,
    [`app/serializers/${name}_serializer.rb`]: `class ${Name}Serializer\n${methods({ as_json: `${name}.slice(${columns.map((column) => `:${column}`).join(", ")})` })}end\n`,
    [`app/assets/stylesheets/${name}s.css`]: `.${name}-list {\n  width: 100%;\n}\n\n.${name}-card {\n  padding: 1rem;\n  color: #222;\n}\n`,
    [`db/migrate/2020010100${Object.keys(RESOURCES).indexOf(name) + 10}_create_${name}s.rb`]: `class Create${Name}s < ActiveRecord::Migration[7.1]\n  def change\n    create_table :${name}s do |t|\n${each((column) => `      t.string :${column}\n`)}    end\n  end\nend\n`,
    [`test/models/${name}_test.rb`]: `class ${Name}Test < ActiveSupport::TestCase\n${Object.keys(logic)
      .map((method) => `  test "${method}" do\n    assert ${Name}.new.${method}\n  end\n`)
      .join("")}end\n`,
  };
}

const NAMES = Object.keys(RESOURCES);
const FILES = Object.assign(
  {
    Gemfile: 'gem "rails"\n',
    "config/routes.rb": `Rails.application.routes.draw do\n${NAMES.map((name) => `  resources :${name}s\n`).join("")}end\n`,
    "config/locales/en.yml": `en:\n${NAMES.map((name) => `  ${name}s:\n    created: The ${name} is saved.\n    save: Keep this ${name}\n`).join("")}`,
  },
  ...Object.entries(RESOURCES).map(([name, resource]) => layersOf(name, resource)),
  ...Object.entries(SERVICES).map(([name, logic]) => ({
    [`app/services/${name}.rb`]: `module ${constant(name)}\n${methods(logic, "self.")}end\n`,
  })),
);

const HISTORY = [
  ["Expose the capacity in the API", "serializers/venue_serializer.rb"],
  ["More contrast on review cards", "assets/stylesheets/reviews.css"],
  ["Ask patrons about the newsletter", "views/patrons/_form.html.erb", "controllers/patrons_controller.rb"],
  ["Card payments time out under load", "services/gateway.rb"],
  ["Return the barcode from the API", "serializers/ticket_serializer.rb"],
  ["Ask for a refund's reason", "views/refunds/_form.html.erb", "controllers/refunds_controller.rb"],
  ["Midnight is off by an hour in summer", "services/clock.rb"],
  ["Tighter spacing in the seat list", "assets/stylesheets/seats.css"],
  ["Deduct vouchers before the fee", "services/pricing.rb", "models/order.rb"],
];

export function makeTheatreRepo() {
  const root = makeRepo(FILES);
  for (const [step, [message, ...paths]] of HISTORY.entries()) {
    const changed = paths.map((path) => [`app/${path}`, FILES[`app/${path}`] + "\n".repeat(step + 1)]);
    commit(root, message, Object.fromEntries(changed));
  }
  return root;
}

/** Each task with the files that a fix would change. */
export const THEATRE_TASKS = [
  ["Waive the booking fee for members", "app/models/order.rb"],
  ["Order#total is a cent short", "app/services/money.rb"],
  ["Vouchers are deducted twice from the total", "app/services/pricing.rb"],
  ["Memberships expire a day early in summer", "app/services/clock.rb"],
  ['Ushers see "this ticket was already scanned at the door" on first entry', "app/models/ticket.rb"],
  ["Donation cards need more padding", "app/assets/stylesheets/donations.css"],
  ["Expose the expiry of a voucher in the API", "app/serializers/voucher_serializer.rb"],
  ["Sort the list of reviews by newest", "app/controllers/reviews_controller.rb"],
  ["Show the synopsis on a show's page", "app/views/shows/show.html.erb"],
  ["GET /waitlists is slow", "app/controllers/waitlists_controller.rb"],
  ['The "Keep this usher" button should be disabled while saving', "app/views/ushers/_form.html.erb"],
  ["Retry a payment only once", "app/services/gateway.rb"],
  ["Pick adjacent seats for a group", "app/services/seat_picker.rb"],
  ["A performance is sold out though blocked seats were freed", "app/models/venue.rb"],
  [
    "Ask for a phone number in the waitlist form",
    "app/views/waitlists/_form.html.erb",
    "app/controllers/waitlists_controller.rb",
  ],
  [
    "Add a note to donations, like gift_aid",
    "app/controllers/donations_controller.rb",
    "app/views/donations/_form.html.erb",
    "app/serializers/donation_serializer.rb",
  ],
];
