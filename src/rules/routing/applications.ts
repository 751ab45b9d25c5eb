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
