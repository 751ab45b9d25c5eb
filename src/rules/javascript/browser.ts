import type { Framework } from "../framework";
import { HTML_TEXT } from "../shared";
import { INPUT } from "../vocabulary";

const LOCATION = "{,window.,document.}location";
const JQUERY = "{$,jQuery,jquery}";
const MARKUP = "~{innerHTML,outerHTML,srcdoc,__html}";
const IS_SANITIZED = { written: "sanitiz|purify|escape|stringify", not: true };

export const browser: Framework = {
  name: "The DOM, React and Angular",
  aliases: [{ api: "{react-router,react-router-dom}.useLocation", is: "location" }],
  sources: [
    { api: `${LOCATION}.{hash,search,href}` },
    { api: "{document.{URL,documentURI,referrer},window.name}" },
    { api: "{react-router,react-router-dom}.{useParams,useSearchParams}" },
    { api: "@angular/router.ActivatedRoute.{,snapshot.}{params,queryParams,paramMap,queryParamMap,fragment}" },
    { api: "{vue-router.useRoute,$route}.{query,params,hash}" },
    {
      api: `{{,window.}fetch.{json,text},XMLHttpRequest.{response,responseText},${JQUERY}.{get,getJSON,post}}`,
      origin: "stored",
    },
    { api: "{,window.}addEventListener", when: [{ is: "message" }] },
  ],
  sinks: [
    { api: MARKUP, assigned: true, kind: "html", from: ["input"] },
    { api: MARKUP, assigned: true, kind: "html", from: ["stored"], minor: true },
    { api: "document.{write,writeln}", kind: "html", argument: "any" },
    { api: "**.insertAdjacentHTML", kind: "html", argument: 1 },
    {
      api: `{**.{createContextualFragment,bypassSecurityTrustHtml,bypassSecurityTrustScript,trustAsHtml},${JQUERY}.**.{html,append,prepend,after,before,replaceWith}}`,
      kind: "html",
    },
    { api: JQUERY, kind: "html", when: [{ matches: HTML_TEXT }] },
    { api: "JSX.a", kind: "html", field: "href", when: [{ field: "href", matches: `^${INPUT}` }], uncertain: true },
    {
      api: `{window.location,document.location,${LOCATION}.href}`,
      assigned: true,
      kind: "redirect",
      when: [{ api: "**.location.href", not: true }],
    },
    { api: `${LOCATION}.{assign,replace}`, kind: "redirect", when: [{ api: "**.location.href", not: true }] },
  ],
  behaviours: [
    { api: "{react,React}.{useState,useRef}", does: "newList" },
    { api: "{react,React}.useMemo", does: "run" },
    { api: "{@angular/core.inject,{react,React}.useCallback}", does: "first" },
  ],
  checks: [
    {
      api: "**.bypassSecurityTrust{Html,Script}",
      rule: "template-escaping-off",
      when: [{ has: "constant", not: true }, { has: "input", not: true }, IS_SANITIZED],
      uncertain: true,
    },
  ],
  examples: [
    {
      rule: "xss",
      setup: 'const name = new URLSearchParams(location.search).get("name");',
      vulnerable: 'document.querySelector("h1").innerHTML = name;',
      safe: 'document.querySelector("h1").textContent = name;',
    },
    {
      rule: "xss",
      file: "Greeting.jsx",
      setup: 'import { useParams } from "react-router-dom";',
      vulnerable: "const Greeting = () => <h1 dangerouslySetInnerHTML={{ __html: useParams().name }} />;",
      safe: "const Greeting = () => <h1>{useParams().name}</h1>;",
    },
  ],
};
