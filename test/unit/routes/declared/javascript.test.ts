import { assertRoutes } from "./assertRoutes";

describe("Nest routes", () => {
  it("applies the prefix, global guards and what metadata makes of them", () =>
    assertRoutes(
      {
        "src/main.ts": `import { NestFactory } from "@nestjs/core";
          import { VersioningType } from "@nestjs/common";
          async function start() {
            const app = await NestFactory.create(Shop);
            app.setGlobalPrefix("api");
            app.enableVersioning({ type: VersioningType.URI, defaultVersion: "1" });
          }`,
        "src/shop.ts": `import { Module } from "@nestjs/common";
          import { APP_GUARD } from "@nestjs/core";
          import { TokenGuard, RolesGuard } from "./guards";
          @Module({ providers: [{ provide: APP_GUARD, useClass: TokenGuard }] })
          export class Shop {}`,
        "src/guards.ts": `import { applyDecorators, SetMetadata, UseGuards } from "@nestjs/common";
          import { AuthGuard } from "@nestjs/passport";
          export const Open = () => SetMetadata("open", true);
          export const Only = (...roles) => applyDecorators(SetMetadata("roles", roles), UseGuards(RolesGuard));
          export class TokenGuard extends AuthGuard("jwt") {
            canActivate(context) {
              if (this.reflector.getAllAndOverride("open", [context.getHandler(), context.getClass()])) return true;
              return super.canActivate(context);
            }
          }
          export class RolesGuard {
            canActivate(context) {
              const roles = this.reflector.get("roles", context.getHandler());
              if (!roles) return true;
              return roles.includes(context.switchToHttp().getRequest().user.role);
            }
          }`,
        "src/notes.ts": `import { Controller, Delete, Get, UseGuards, Version } from "@nestjs/common";
          import { Mutation, Resolver } from "@nestjs/graphql";
          import { Only, Open, RolesGuard } from "./guards";
          @Controller({ path: "notes" })
          export class Notes {
            @Open() @Get() list() {}
            @Version("2") @UseGuards(RolesGuard) @Get(":id") show() {}
            @Only("admin") @Delete(":id") remove() {}
          }
          @Resolver()
          export class Graph { @Mutation(() => Boolean) pin() {} }`,
      },
      `GET /api/v1/notes public
       GET /api/v2/notes/{id} authenticated
       DELETE /api/v1/notes/{id} privileged
       POST /graphql#Mutation.pin authenticated`,
    ));
});

describe("Nest modules", () => {
  it("put their controllers below a path, and middleware before some", () =>
    assertRoutes(
      {
        "src/desk.ts": `import { Controller, Get, Module, Post, RequestMethod, UnauthorizedException } from "@nestjs/common";
          import { RouterModule } from "@nestjs/core";
          class Gate {
            use(req, res, next) {
              if (!req.session.user) throw new UnauthorizedException();
              next();
            }
          }
          @Controller("notes") class Notes { @Get() list() {} @Post() add() {} }
          @Module({ controllers: [Notes] }) class Desk {
            configure(consumer) {
              consumer.apply(Gate).exclude({ path: "notes", method: RequestMethod.GET }).forRoutes(Notes);
            }
          }
          @Module({ imports: [RouterModule.register([{ path: "office", children: [{ path: "desk", module: Desk }] }])] })
          class Shop {}`,
      },
      `GET /office/desk/notes public
       POST /office/desk/notes authenticated`,
    ));
});

describe("routes by file", () => {
  it("lists Next's, behind its middleware and their own wrappers", () =>
    assertRoutes(
      {
        "src/middleware.ts": `import { NextResponse } from "next/server";
          import { getToken } from "next-auth/jwt";
          const OPEN = ["/api/notes/shared"];
          export async function middleware(request) {
            const { pathname } = request.nextUrl;
            if (OPEN.some((start) => pathname.startsWith(start))) return NextResponse.next();
            const token = await getToken({ req: request });
            if (!token) return new NextResponse("", { status: 401 });
            return NextResponse.next();
          }
          export const config = { matcher: ["/api/notes/:path*", "/((?!api|about).*)"] };`,
        "src/app/api/notes/[id]/route.ts": "export async function GET() {}\nexport const DELETE = async () => {};",
        "src/app/api/notes/shared/[...rest]/route.ts": "export function GET() {}",
        "src/app/(site)/about/page.tsx": "export default function About() {}",
        "src/app/(site)/home/page.tsx": "export default function Home() {}",
        "src/app/_parts/route.ts": "export function GET() {}",
        "src/gate.ts": `import { getServerSession } from "next-auth";
          export const withLogin = (handler) => async (req, res) => {
            if (!(await getServerSession(req, res))) return res.status(401).end();
            return handler(req, res);
          };`,
        "src/pages/api/me/index.ts": `import { withLogin } from "../../../gate";\nfunction me() {}\nexport default withLogin(me);`,
        "src/actions.ts": `"use server";\nexport async function rename() {}`,
      },
      `GET /api/notes/{id} authenticated
       DELETE /api/notes/{id} authenticated
       GET /api/notes/shared/{rest} public
       GET /about public
       GET /home authenticated
       ANY /api/me authenticated
       POST /{?}#rename public`,
    ));

  it("lists those of SvelteKit, Nuxt and Remix", () =>
    assertRoutes(
      {
        "kit/src/hooks.server.ts": `import { error } from "@sveltejs/kit";
          export async function handle({ event, resolve }) {
            if (event.url.pathname.startsWith("/desk") && !event.locals.user) throw error(401);
            return resolve(event);
          }`,
        "kit/src/routes/(app)/desk/[id=number]/+page.server.ts":
          "export function load() {}\nexport const actions = { clear() {} };",
        "kit/src/routes/feed/+server.ts": "export function GET() {}",
        "nuxt/server/api/tags/[name].delete.ts": "export default defineEventHandler(() => {});",
        "other/server/routes/tags.ts": "export default function (app) {}",
        "remix/app/routes/_shell.teams.$teamId_.edit.tsx": "export function loader() {}\nexport function action() {}",
      },
      `GET /desk/{id} authenticated
       POST /desk/{id}#clear authenticated
       GET /feed public
       DELETE /api/tags/{name} public
       GET /teams/{teamId}/edit public
       POST /teams/{teamId}/edit public`,
    ));
});
