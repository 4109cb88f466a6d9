/* What stands round every web page: its head, style sheet and script. */
#include "report/format/html.h"

static const unsigned char STYLE_SHEET[] = {
#include "report/format/page.css.inc"
};

/* In this order, which web/bundle.py reads here. */
static const unsigned char SCRIPT[] = {
// clang-format off
#include "report/format/elements.js.inc"
#include "report/format/place.js.inc"
#include "report/format/functions.js.inc"
#include "report/format/page.js.inc"
    // clang-format on
};

/* The policy keeps the browser from loading anything, whatever the page holds. */
static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n";

void html_frame(Output *out, const char *title)
{
    Text body = out->text;
    out->text = (Text){.arena = body.arena};
    text_add(&out->text, HEAD);
    html_between(out, "<title>", title, "</title>\n<style>\n");
    text_add_bytes(&out->text, (const char *)STYLE_SHEET, sizeof STYLE_SHEET);
    html_between(out, "</style>\n</head>\n<body>\n<header id=\"top\">", title,
                 "</header>\n<main>\n");
    text_add_bytes(&out->text, body.bytes, body.length);
    text_add(&out->text, "</main>\n<script>\n");
    text_add_bytes(&out->text, (const char *)SCRIPT, sizeof SCRIPT);
    text_add(&out->text, "</script>\n</body>\n</html>\n");
}
