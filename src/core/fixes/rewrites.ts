// Fixes that need nothing but the text of one file.

/** Puts backticks round every use of a mention outside code. Punctuation after it stays outside. */
export function withBackticks(text: string, prose: string, mention: string): string {
  const bare = mention.replace(/[.,;:!?)\]}]+$/, '')
  const parts: string[] = []
  let done = 0
  for (let at = prose.indexOf(mention); at >= 0 && mention !== ''; at = prose.indexOf(mention, at + mention.length)) {
    const standsAlone = /^\s?$/.test(text.charAt(at - 1)) && /^\s?$/.test(text.charAt(at + mention.length))
    if (!standsAlone) continue
    parts.push(text.slice(done, at), `\`${bare}\``)
    done = at + bare.length
  }
  return parts.join('') + text.slice(done)
}
