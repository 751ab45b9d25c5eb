// What routes are called that are public as a matter of course.
import { nameHas, nameIs } from "./words";

/** A part of a path, or a handler's name. */
export const isPublicByName = nameHas(
  "log_?(in|out|on|off)|sign_?(in|up|out)|register|registration|sessions?|auth|authenticate|authorize|oauth2?|oidc|saml2?|sso|openid|callback",
  "forgot|reset|recover|recovery|verify|verification|confirm|confirmation|activate|activation|unlock|invites?|invitations?|otp|mfa|2fa|twofa|token|captcha",
  "health|healthz|healthcheck|live(z|ness)|ready|readyz|readiness|ping|status|version|heartbeat|metrics|well_known|robots|sitemap|favicon|manifest",
  "web_?hooks?|hooks?|ipn|notify|public|guest|anonymous|shared?|embed|explore|static|assets|docs|swagger|openapi|feed|rss|atom",
  "(un)?subscribe|contact|setup|install|onboarding|startup|redirect|track|collect|csp|logo|branding|cart|checkout",
);

/** A record that is found by such a field is reached by a secret link. */
export const isSecretField = nameHas("token|secret|code|hash|nonce|signature|password|key|uuid|guid");

/** A route with such a part in its path is about the caller's own data. */
export const isAboutSelf = nameHas("me|my|self|own|mine|profile|account|current|preferences?|password");

/** These say nothing of what a route is about. */
export const isFillerSegment = nameIs("api|apis|rest|admin|v\\d+\\w*|");

/** A POST to such a path only reads. */
export const onlyReads = nameHas("search|query|list|filter|preview|validate|check|get|find|lookup|count|export|ping");

/** Its handler turns down a wrong password, which is no guard. */
export const isLoginPath = nameIs(".*(log_?in|sign_?in|sign_?up|register)");
