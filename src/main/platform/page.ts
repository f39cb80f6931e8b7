import { randomBytes } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { getMimeType } from 'hono/utils/mime'
import { BUILD_FOLDER } from './build-folder'

/** Vite writes this wherever the page needs the nonce for the styles that libraries add. */
const NONCE_PLACEHOLDER = '__NONCE__'

function headers(type: string, nonce: string): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "font-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ]
  return {
    'Content-Type': type,
    'Content-Security-Policy': policy.join('; '),
    'X-Content-Type-Options': 'nosniff',
    'Referrer-Policy': 'no-referrer',
    'Cache-Control': 'no-store',
  }
}

/** The app's own page and assets, for both doors. Nothing else on the disk can be reached through this. */
export async function pageResponse(pathname: string): Promise<Response> {
  const name = pathname === '/' ? 'index.html' : /^\/(assets\/\w[\w.-]*)$/.exec(pathname)?.[1]
  const bytes = name && (await readFile(path.join(BUILD_FOLDER, 'renderer', name)).catch(() => undefined))
  if (!name || !bytes) return new Response('Not found', { status: 404 })
  const nonce = randomBytes(16).toString('base64')
  const body = pathname === '/' ? bytes.toString().replaceAll(NONCE_PLACEHOLDER, nonce) : bytes
  return new Response(body, { headers: headers(getMimeType(name) ?? 'application/octet-stream', nonce) })
}
