import type { RepoIndex } from "@firstread/contracts";

/** For each kind of manifest, the dependencies worth naming, and what they are called. */
const STACKS: [manifest: RegExp, names: string][] = [
  [
    /(?:^|\/)package\.json$/,
    "next:Next.js @remix-run/react:Remix @react-router/dev:React_Router nuxt:Nuxt @sveltejs/kit:SvelteKit astro:Astro @angular/core:Angular react-native:React_Native react:React vue:Vue svelte:Svelte express:Express fastify:Fastify hono:Hono @nestjs/core:NestJS electron:Electron @trpc/server:tRPC prisma:Prisma drizzle-orm:Drizzle tailwindcss:Tailwind vite:Vite vitest:Vitest jest:Jest @playwright/test:Playwright cypress:Cypress",
  ],
  [
    /(?:^|\/)Gemfile$/,
    "rails:Rails sinatra:Sinatra turbo-rails:Hotwire sidekiq:Sidekiq pg:PostgreSQL mysql2:MySQL sqlite3:SQLite rspec-rails:RSpec rspec:RSpec",
  ],
  [
    /(?:^|\/)(?:pyproject\.toml|requirements[\w.-]*\.(?:txt|in)|Pipfile)$/,
    "django:Django djangorestframework:Django_REST_framework flask:Flask fastapi:FastAPI sqlalchemy:SQLAlchemy celery:Celery pytest:pytest",
  ],
  [
    /(?:^|\/)composer\.json$/,
    "laravel/framework:Laravel symfony/framework-bundle:Symfony inertiajs/inertia-laravel:Inertia livewire/livewire:Livewire phpunit/phpunit:PHPUnit pestphp/pest:Pest",
  ],
  [/(?:^|\/)mix\.exs$/, "phoenix:Phoenix phoenix_live_view:LiveView ecto:Ecto ecto_sql:Ecto oban:Oban"],
  [
    /(?:^|\/)go\.mod$/,
    "gin-gonic/gin:Gin labstack/echo:Echo go-chi/chi:Chi gofiber/fiber:Fiber grpc:gRPC spf13/cobra:Cobra gorm:GORM",
  ],
  [
    /(?:^|\/)Cargo\.toml$/,
    "tokio:Tokio axum:Axum actix-web:Actix tauri:Tauri clap:clap diesel:Diesel sqlx:SQLx",
  ],
  [/(?:^|\/)pubspec\.yaml$/, "flutter:Flutter"],
  [
    /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml)$/,
    "springframework:Spring android:Android compose:Compose ktor:Ktor hibernate:Hibernate junit:JUnit",
  ],
  [/\.csproj$/, "AspNetCore:ASP.NET_Core EntityFrameworkCore:Entity_Framework xunit:xUnit"],
];
const MAX_MANIFESTS = 30;

/** The frameworks that a repository's manifests name, in the table's order. */
export function findStack(index: RepoIndex): string[] {
  const names = STACKS.flatMap(([manifest, known]) => {
    const text = index.files
      .flatMap(({ path, role }, file) =>
        role !== "test" && manifest.test(path) && !isAside(path) ? file : [],
      )
      .slice(0, MAX_MANIFESTS)
      .map((file) => index.readText(file)?.replace(/^\s*(?:#|\/\/).*/gm, ""))
      .join("\n");
    return known.split(" ").flatMap((entry) => {
      const [dependency = "", name = ""] = entry.split(":");
      // In JSON a dependency is a key; the same word as a value is a script or a keyword.
      const written = manifest.source.includes("json")
        ? `"${dependency}"\\s*:`
        : `(?<![\\w-])${dependency}(?![\\w-])`;
      return new RegExp(written, "i").test(text) ? name.replaceAll("_", " ") : [];
    });
  });
  return [...new Set(names)];
}

/** Whether a path is of an example or a tool, and so says nothing of what the project is. */
export function isAside(path: string): boolean {
  return /(?:^|\/)(?:\.[^/]+|examples?|samples?|demos?|docs?|fixtures?|benchmarks?|templates?|playground)\//i.test(
    path,
  );
}
