import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { html, Markup, type Content } from './markup.ts';

/** A report as one file, which loads nothing else. Its body must have the filters, which the script looks for. */
export function framed(title: Content, body: Markup): string {
  const script = asset('filter.js');
  const digest = createHash('sha256').update(script).digest('base64');
  // A second line of defence behind escaping: only this script runs, and nothing is fetched.
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${digest}'; base-uri 'none'; form-action 'none'`;
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>${title} · kube-relapse</title>
        ${new Markup(`<style>${asset('page.css')}${asset('timeline.css')}</style>`)}
      </head>
      <body>
        ${body} ${new Markup(`<script type="module">${script}</script>`)}
      </body>
    </html>`;
  return `${page.source}\n`;
}

/** Browsers hash a script after turning CRLF, which a checkout on Windows may have, into LF. */
function asset(name: string): string {
  return readFileSync(new URL(name, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
}
