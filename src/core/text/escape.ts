const XML_SPECIALS = /[&<>"']/g

const NAMED: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' }

/** Escapes `& < > " '`. Agents spell the two quotes in different ways, so those can be given. */
export function escapeXml(text: string, quotes: Record<string, string> = {}): string {
  return text.replace(XML_SPECIALS, (special) => quotes[special] ?? NAMED[special] ?? special)
}
