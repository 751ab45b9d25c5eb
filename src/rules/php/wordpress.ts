import type { Framework } from "../framework";
import { allBut } from "../shared";

const QUERY_ARGUMENT = "{add,remove}_query_arg";
const SANITIZES_TEXT = "sanitize_{text,textarea}_field";

export const wordpress: Framework = {
  name: "WordPress",
  aliases: [{ api: "WP_REST_Request", is: "HttpRequest" }],
  handlers: [
    { registeredBy: "add_action", when: [{ matches: "^(wp_ajax|admin_post)_" }] },
    { registeredBy: "add_shortcode", parameters: ["UserInput"], returns: [{ kind: "html" }] },
  ],
  sources: [
    { api: "{get_query_var,HttpRequest.get_{param,params,json_params,body,body_params,query_params,header}}" },
    // Given no address, these start from the one that the client asked for.
    { api: QUERY_ARGUMENT, when: [{ argument: 1, not: true }] },
    { api: "add_query_arg", when: [{ has: "constant" }, { argument: 2, not: true }] },
  ],
  sinks: [
    { api: "~wpdb.{query,get_results,get_row,get_var,get_col,prepare}", kind: "sql" },
    { api: "{wp_die,_e}", kind: "html" },
    { api: "wp_redirect", kind: "redirect" },
    { api: "{wp_remote_{get,post,head,request,fopen},download_url}", kind: "url" },
    { api: "maybe_unserialize", kind: "deserialization" },
    { api: "{load_template,get_template_part}", kind: "path", runsFile: true },
    { api: "wp_delete_file", kind: "path" },
    { api: "{wp_insert_user,wp_update_user}", kind: "model", only: "whole" },
    {
      api: "{update_option,add_option}",
      kind: "model",
      when: [
        { has: "built", not: true },
        { has: "guessed", not: true },
      ],
    },
  ],
  sanitizers: [
    { api: "{absint,wp_parse_id_list,wp_create_nonce,checked,selected,disabled}" },
    {
      api: "{esc_{html,attr,js,textarea,xml}*,tag_escape}",
      for: ["html"],
    },
    { api: "{esc_url,sanitize_url}", for: ["html", "redirect"] },
    { api: "{wp_kses*,wp_strip_all_tags}", for: ["htmlText"] },
    { api: "wp_json_encode", for: ["script"] },
    {
      api: "sanitize_{key,title*,user,file_name,html_class,hex_color*,mime_type,email,sql_orderby}",
      for: allBut("url"),
    },
    { api: SANITIZES_TEXT, for: ["html", "header"] },
    // WordPress puts slashes into all input, which protect a quoted value until they are taken out.
    {
      api: SANITIZES_TEXT,
      for: ["singleQuotes", "doubleQuotes"],
      when: [{ written: "unslash|stripslashes", not: true }],
    },
    { api: QUERY_ARGUMENT, for: ["redirect", "url", "header"], when: [{ argument: "last", has: "input", not: true }] },
    { api: "wp_validate_redirect", for: ["redirect"] },
    { api: "wp_http_validate_url", for: ["url"] },
  ],
  guards: [
    { api: "validate_file", safeWhen: false, for: ["path"] },
    { api: "{wp_check_filetype,wp_check_filetype_and_ext}", argument: "any", safeWhen: "returns", for: ["upload"] },
  ],
  behaviours: [
    { api: "{wp_die,wp_send_json,wp_send_json_{success,error}}", does: "exit" },
    { api: "{wp_unslash,stripslashes_deep,wp_parse_args}", does: "first" },
    { api: `{${SANITIZES_TEXT},esc_*}`, does: "convert" },
    { api: "{apply_filters,shortcode_atts}", does: "first", subject: 0 },
    { api: "{admin_url,home_url,site_url,__,_x,_n,WP_Query,wp_{get,insert,update,nonce}_*}", does: "nothing" },
  ],
  checks: [
    { api: "~sslverify", assigned: true, rule: "tls-verification-off", when: [{ is: false }] },
    {
      api: "define",
      rule: "debug-mode",
      when: [{ matches: "^WP_DEBUG(_DISPLAY)?$" }, { argument: 1, is: true }],
      uncertain: true,
    },
  ],
  examples: [
    {
      rule: "sql-injection",
      setup: "<?php\n$id = sanitize_text_field($_GET['id']);",
      vulnerable: '$wpdb->get_row("SELECT * FROM {$wpdb->prefix}votes WHERE id = $id");',
      safe: '$wpdb->get_row($wpdb->prepare("SELECT * FROM {$wpdb->prefix}votes WHERE id = %d", $id));',
    },
    {
      rule: "xss",
      setup: "<?php",
      vulnerable: "add_shortcode('badge', fn ($given) => '<b class=\"' . $given['colour'] . '\">New</b>');",
      safe: "add_shortcode('badge', fn ($given) => '<b class=\"' . esc_attr($given['colour']) . '\">New</b>');",
    },
    {
      rule: "open-redirect",
      setup: "<?php",
      vulnerable: "wp_redirect($_GET['redirect_to']);",
      safe: "wp_safe_redirect($_GET['redirect_to']);",
    },
  ],
};
