// How to tell the applications in one repository apart.
import type { Language } from "../../languages";

export interface ApplicationStart {
  /** Its group is the application's folder. */
  file: RegExp;
  imports?: RegExp;
}

export const APPLICATION_STARTS: Partial<Record<Language, ApplicationStart>> = {
  csharp: { file: /^(.*\/|)(?:Program|Startup|Global\.asax)\.cs$/ },
  java: { file: /^(.*\/|)src\/main\//, imports: /\.SpringBootApplication$/ },
  javascript: { file: /^(.*\/|)main\.[jt]s$/, imports: /^@nestjs\/core$/ },
};

/** The files that say which routes other files have, or who may call them, and that those files do not import. */
export const CONFIGURES_ROUTES = new RegExp(
  `(^|/)(${[
    String.raw`config/routes(/.*)?\.rb`,
    String.raw`\w*(Security|Web|Mvc)\w*Config\w*\.java`,
    String.raw`(Program|Startup)\.cs`,
    String.raw`(urls|settings(/\w+)?)\.py`,
    String.raw`(middleware|proxy|hooks\.server)\.[jt]s`,
  ].join("|")})$`,
);
